"""Checks a curated data set with NumPy and SimpleITK alone: its truth, volumes, patches and labels.

Usage: check_dataset.py DATASET
"""

import json
import sys
from pathlib import Path

import numpy as np
import SimpleITK as sitk

root = Path(sys.argv[1])
dataset = json.loads((root / "dataset.json").read_text(encoding="utf-8"))
half = dataset["settings"]["patchVoxels"] // 2
LPS = np.array([-1, -1, 1])
LIMITS = {"residual mm": 0.01, "label mm": 1e-3, "vector mm": 1e-3, "MRI patch": 0, "ultrasound patch": 1e-3}
worst = dict.fromkeys(LIMITS, 0.0)
jacobians = {"truth": np.inf, "deformations": np.inf}


def note(name, difference):
    worst[name] = max(worst[name], float(np.abs(difference).max()))


def field_of(transform, like):
    return sitk.TransformToDisplacementField(
        transform, sitk.sitkVectorFloat64, like.GetSize(), like.GetOrigin(), like.GetSpacing(), like.GetDirection()
    )


def smallest_jacobian(field):
    # ITK's own filter ignores the direction, so the vectors are turned onto the grid's axes here.
    voxels = sitk.GetArrayViewFromImage(field) @ np.reshape(field.GetDirection(), (3, 3)) / field.GetSpacing()
    return float(np.linalg.det(np.stack(np.gradient(voxels, axis=(2, 1, 0)), axis=-1) + np.eye(3)).min())


for case in dataset["cases"]:
    folder = root / "cases" / case["folder"]
    mri, us = (sitk.ReadImage(str(folder / name)) for name in ("mri.nii", "us.nii"))
    patches, labels = np.load(folder / "patches.npy", mmap_mode="r"), np.load(folder / "labels.npy")
    truth = sitk.ReadTransform(str(folder / "mri-to-us.tfm"))
    jacobians["truth"] = min(jacobians["truth"], smallest_jacobian(field_of(truth, us)))
    for pair in case["landmarks"]:
        if pair["excluded"] is None and case["truth"] == "silver":
            note("residual mm", np.linalg.norm(truth.TransformPoint((pair["mri"] * LPS).tolist()) - pair["us"] * LPS))
    for index, deformation in enumerate(case["deformations"]):
        transform = sitk.ReadTransform(str(folder / "deformations" / f"{deformation['name']}.tfm"))
        field = field_of(transform, us)
        jacobians["deformations"] = min(jacobians["deformations"], smallest_jacobian(field))
        vectors, deformed = sitk.GetArrayFromImage(field), sitk.GetArrayFromImage(sitk.Resample(us, us, transform))
        for row, sample in enumerate(case["samples"]):
            if sample["deformation"] != index:
                continue
            block = tuple(slice(at - half, at + half + 1) for at in reversed(sample["centreVoxel"]))
            note("label mm", np.linalg.norm(vectors[block], axis=-1).mean() - labels[row])
            note("vector mm", vectors[block].mean(axis=(0, 1, 2)) * LPS - sample["vectorMm"])
            note("MRI patch", sitk.GetArrayViewFromImage(mri)[block] - patches[row, 0])
            # A voxel right on the grid's outer face may fall to either side of it.
            note("ultrasound patch", np.quantile(np.abs(deformed[block] - patches[row, 1]), 0.9999) / deformed.max())

print(json.dumps({"largestDifference": worst, "smallestJacobian": jacobians}, indent=1))
sys.exit(any(worst[name] > limit for name, limit in LIMITS.items()))
