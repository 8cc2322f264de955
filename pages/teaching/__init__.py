"""The two halves of the class page, which is a plain Streamlit form."""
