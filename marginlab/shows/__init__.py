"""What the painters are given: runs, described in one language, and how to lay them out.

The folder's name is plural because `marginlab.show` is the notebook's function.
"""
