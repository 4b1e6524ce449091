"""The same windows and network in vectorised NumPy: speckle_numpy.py RF.npy SET-UP.json METHOD.

"stacked-windows" computes the features of every window from its own samples, a row of windows at a time. "running-sums"
takes each power and logarithm once a sample and uses summed-area tables, as Shiftscope does.
"""
import json
import sys
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import hilbert

rf = np.load(sys.argv[1])
with open(sys.argv[2]) as file:
    set_up = json.load(file)
height, width = set_up["window"]["lines"], set_up["window"]["samples"]
down, across = set_up["step"]["lines"], set_up["step"]["samples"]
weights = {name: np.float32(w["values"]).reshape(w["shape"]) for name, w in set_up["weights"].items()}
layers = len(set_up["network"]["hidden"]) + 1


def window_means(image):
    if sys.argv[3] == "stacked-windows":
        return image.mean(axis=1)
    table = np.pad(image.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    strips = (table[height:] - table[:-height])[::down]
    return ((strips[:, width:] - strips[:, :-width])[:, ::across] / (height * width)).ravel()


def features(amplitude):
    log, columns = np.log(amplitude), []
    for power in (0.88, 0.72):
        y = np.exp(power * log)
        square = y * y
        m1, m2, m3, m4 = map(window_means, (y, square, square * y, square * square))
        variance = m2 - m1**2
        skewness = (m3 - 3 * m1 * m2 + 2 * m1**3) / variance**1.5
        kurtosis = (m4 - 4 * m1 * m3 + 6 * m1**2 * m2 - 3 * m1**4) / variance**2
        columns += [np.log(m1 / np.sqrt(variance)), np.arcsinh(skewness), np.log(kurtosis)]
    intensity = amplitude**2
    mean, mean_log, mean_product = map(window_means, (intensity, 2 * log, 2 * log * intensity))
    columns += [np.log(mean_product / mean - mean_log), np.log(np.log(mean) - mean_log)]
    return np.stack(columns, 1)


def network_inputs():
    amplitude = np.abs(hilbert(rf)).astype(np.float64)
    if sys.argv[3] == "stacked-windows":
        rows = sliding_window_view(amplitude, (height, width))[::down, ::across]
        found = np.concatenate([features(row.reshape(len(row), -1)) for row in rows])
    else:
        found = features(amplitude)
    whitening = set_up["whitening"]
    white = np.arcsinh((found - whitening["mean"]) @ np.array(whitening["matrix"]).T)
    return np.float32(np.column_stack([white, np.log2(np.array(set_up["independent"]) / 2048) / 3]))


def draw(name):
    mean = weights[f"{name}.mean"]
    return mean + np.log1p(np.exp(weights[f"{name}.spread"])) * random.standard_normal(mean.shape, np.float32)


# Drawn once for all frames, as Shiftscope's are.
random = np.random.default_rng(0)
networks = [[(draw(f"weight{layer}"), draw(f"bias{layer}")) for layer in range(layers)] for _ in range(50)]


def map_frame():
    inputs, heads = network_inputs(), []
    for network in networks:
        x = inputs
        for layer, (weight, bias) in enumerate(network):
            x = x @ weight
            x += bias
            if layer < layers - 1:
                np.maximum(x, 0, out=x)
        heads.append(x)
    heads = np.stack(heads)
    answers, squares = heads[..., :2], heads[..., 2:] ** 2
    aleatoric = np.sqrt(((squares[..., :2] + 0.005) ** 2).mean(0))
    return answers.mean(0), answers.std(0), aleatoric, squares[..., 2:].mean(0)


times = []
for _ in range(3):
    wall, cpu = time.perf_counter(), time.process_time()
    values = map_frame()[0]
    times.append({"wallS": time.perf_counter() - wall, "cpuS": time.process_time() - cpu})
print(json.dumps({"times": times, "difference": float(np.median(np.abs(values[:, 0] - set_up["log10Alpha"])))}))
