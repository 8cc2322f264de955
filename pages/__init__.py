"""A module for each Streamlit page. `site` puts them together; `shared` holds their parts."""
