"""The whole lab as files that any host can serve. See docs/teacher/hosting.md."""
