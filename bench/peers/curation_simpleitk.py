"""The landmark fit and ten random B-spline fields and warps of one case, in SimpleITK. It cuts no patches and writes nothing.

Usage: curation_simpleitk.py MRI ULTRASOUND LANDMARKS.tag
"""

import json
import re
import sys
import time

import numpy as np
import SimpleITK as sitk

wall, cpu = time.perf_counter(), time.process_time()
mri, us = (sitk.ReadImage(path, sitk.sitkFloat32) for path in sys.argv[1:3])
with open(sys.argv[3]) as tags:
    pairs = np.array([line.split()[:6] for line in tags if re.match(r"\s*-?\d", line)], float)
pairs *= [-1, -1, 1, -1, -1, 1]  # RAS to LPS

# The fit fails on an oblique reference, so it gets an upright box around the ultrasound.
corners = np.array([us.TransformIndexToPhysicalPoint((np.array(c) * us.GetSize()).tolist()) for c in np.ndindex(2, 2, 2)])
box = sitk.Image(np.ceil(np.ptp(corners, axis=0) / 2 + 1).astype(int).tolist(), sitk.sitkFloat32)
box.SetOrigin(corners.min(axis=0).tolist())
box.SetSpacing([2, 2, 2])

fit = sitk.LandmarkBasedTransformInitializerFilter()
fit.SetFixedLandmarks(pairs[:, :3].ravel().tolist())
fit.SetMovingLandmarks(pairs[:, 3:].ravel().tolist())
fit.SetReferenceImage(box)
fit.SetBSplineNumberOfControlPoints(8)
silver = fit.Execute(sitk.BSplineTransformInitializer(box, [5] * 3))
cropped = sitk.Resample(mri, us)
registered = sitk.Resample(us, us, silver)

random = np.random.default_rng(0)
for _ in range(10):
    spline = sitk.BSplineTransformInitializer(us, [int(random.integers(1, 18))] * 3)
    spline.SetParameters(random.uniform(-5, 5, spline.GetNumberOfParameters()).tolist())
    field = sitk.TransformToDisplacementField(
        spline, sitk.sitkVectorFloat64, us.GetSize(), us.GetOrigin(), us.GetSpacing(), us.GetDirection()
    )
    error = np.linalg.norm(sitk.GetArrayViewFromImage(field), axis=-1)
    # Warping by the field, not by the spline again, is SimpleITK's quicker way.
    deformed = sitk.Resample(registered, us, sitk.DisplacementFieldTransform(field))

print(json.dumps({"wallS": time.perf_counter() - wall, "cpuS": time.process_time() - cpu}))
