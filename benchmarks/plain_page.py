"""The yardstick: a plain Streamlit page that reruns and redraws a Plotly chart for each step.

It uses the same learner and settings as the app, and keeps its trained run between steps.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from learners import Curves, Trace, measure
from marginlab.experiment.link import from_link

st.set_page_config(layout="wide")


@st.cache_resource(show_spinner=False)
def trained(link: str) -> tuple[Trace, Curves]:
    trace = from_link(link).run()
    return trace, measure(trace)


size = f"n={st.query_params['n']}&passes={st.query_params['passes']}"
C = st.slider("C", 0.01, 1.0, 0.1)
trace, curves = trained(f"algo=pa1&data=overlap&{size}&C={C}")
step = st.slider("Step", 1, trace.steps, trace.steps // 2)
assert trace.weights is not None
w1, w2, b = trace.weights[step]

plane = go.Figure(layout={"title": f"step {step}, C {C}", "yaxis": {"scaleanchor": "x"}})
for rows in (trace.y > 0, trace.y < 0):
    plane.add_scatter(x=trace.X[rows, 0], y=trace.X[rows, 1], mode="markers")
ringed = trace.X[trace.ringed(step)]
plane.add_scatter(x=ringed[:, 0], y=ringed[:, 1], mode="markers", marker_symbol="circle-open")
up = np.array([-3.0, 3.0])
for level in (-1, 0, 1):
    plane.add_scatter(x=(level - b - w2 * up) / w1, y=up, mode="lines")
loss = go.Figure(go.Scatter(x=curves.steps, y=curves["objective"])).add_vline(step)
for column, figure in zip(st.columns(2), (plane, loss), strict=True):
    column.plotly_chart(figure, key=f"chart-{figure is plane}")
