"""The player on a Streamlit page of your own: `streamlit run examples/streamlit_page.py`."""

import streamlit as st

import marginlab
from learners import LEARNERS, train

st.set_page_config(layout="wide")
C = st.slider("Cap on the step size, C", 0.01, 1.0, 0.1)
points = marginlab.from_link("data=overlap&n=40").points
trace = train(LEARNERS["pa1"](C=C), points.X, points.y, passes=2)
st.iframe(marginlab.show(trace, step=10).html, height=600)
