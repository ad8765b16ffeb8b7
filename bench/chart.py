"""Draws the headline ratios that the other sections last measured, as `chart.svg` in the work folder."""

import json

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.harness import Setup

AHEAD, BEHIND = "#2a6fb0", "#c8452d"


def run(setup: Setup) -> None:
    files = sorted(setup.work.glob("*.headlines.json"))
    headlines = [headline for file in files for headline in json.loads(file.read_text())]
    if not headlines:
        raise SystemExit("run another section first")
    ratios = [headline["ratio"] for headline in headlines]
    figure = Figure(figsize=(10, 0.8 + 0.3 * len(headlines)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(
        [f"{headline['job']}, against {headline['peer']}" for headline in headlines],
        [ratio - 1 for ratio in ratios],
        left=1,
        color=[AHEAD if ratio >= 1 else BEHIND for ratio in ratios],
    )
    axes.bar_label(bars, [f"{ratio:.3g}×" for ratio in ratios], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlim=(min(*ratios, 1) / 2.5, max(ratios) * 2.5), xlabel="times as fast")
    axes.set_ylim(len(headlines) - 0.4, -0.6)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    path = setup.work / "chart.svg"
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "tercet"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
    print(f"\nWrote {path}")
