"""A module for each Streamlit page. `site` puts them together, and serves their requests."""
