"""Checks the built command line against nibabel, SimpleITK, minc-tools and DCMTK, in both directions.

Run it with a Python that has nibabel and SimpleITK. The checks of minc-tools and DCMTK are skipped unless on the PATH.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nibabel as nib
import numpy as np
import SimpleITK as sitk

CLI = Path(__file__).resolve().parents[2] / "out/node/cli.js"
FLIP = np.array([-1, -1, 1])
random = np.random.default_rng(0)
failures = []


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf8")
    if done.returncode:
        sys.exit(f"{command}: {done.stderr}")
    return done.stdout


def convert(source, name):
    run("node", CLI, "convert", source, folder / name)
    return folder / name


def tag_file(points):
    rows = "\n".join(" ".join(map(repr, point)) for point in points.tolist())
    (folder / "at.tag").write_text(f"MNI Tag Point File\nVolumes = 1;\nPoints =\n{rows};\n")
    return folder / "at.tag"


def inspect(path, points):
    return json.loads(run("node", CLI, "inspect", path, "--at", tag_file(points), "--json"))


def check(what, ours, theirs, tolerance=1e-3):
    gap = np.abs(np.array(ours, float) - np.array(theirs, float)).max()
    print(f"{'ok  ' if gap <= tolerance else 'FAIL'} {what}: {gap:.2g}")
    if not gap <= tolerance:
        failures.append(what)


def by_itk(transform, points):
    return np.array([transform.TransformPoint((point * FLIP).tolist()) for point in points]) * FLIP


def by_minc(path, points):
    run("transformtags", "-vol1", "-transformation", path, tag_file(points), folder / "moved.tag")
    rows = (folder / "moved.tag").read_text().split("Points =")[1].strip().splitlines()
    return np.array([row.replace(";", "").split()[:3] for row in rows], float)


def oblique(image):
    image.SetDirection(sitk.Euler3DTransform((0, 0, 0), 0.4, -1.1, 2.3).GetMatrix())
    image.SetOrigin((12.5, -30, 7))
    image.SetSpacing((2.8, 3.1, 4.5))
    return image


def check_volumes():
    for dtype in ["uint8", "int16", "uint16", "float32"]:
        image = oblique(sitk.GetImageFromArray(random.uniform(0, 250, (9, 17, 13)).astype(dtype)))
        source = folder / "source.mha"
        sitk.WriteImage(image, source)
        indices = random.integers(0, image.GetSize(), (20, 3)).tolist()
        points = np.array([image.TransformIndexToPhysicalPoint(index) for index in indices]) * FLIP
        values = [image[index] for index in indices]
        for name in ["ours.nii.gz", "ours.nrrd"]:
            read = sitk.ReadImage(convert(source, name))
            check(f"{dtype} {name} positions by SimpleITK", [read.TransformIndexToPhysicalPoint(i) for i in indices], points * FLIP)
            check(f"{dtype} {name} values by SimpleITK", [read[index] for index in indices], values)
        for path in [folder / "ours.nii.gz", convert(source, "ours.mnc")]:
            read = nib.load(path)
            voxels = nib.affines.apply_affine(np.linalg.inv(read.affine), points)
            check(f"{dtype} {path.name} positions by nibabel", voxels, voxels.round())
            check(f"{dtype} {path.name} values by nibabel", read.get_fdata()[tuple(voxels.round().astype(int).T)], values)
        if shutil.which("mincconvert"):
            placed = run("voxeltoworld", folder / "ours.mnc", *indices[0][::-1]).split()
            check(f"{dtype} ours.mnc position by minc-tools", placed, points[0])
            run("mincconvert", "-clobber", "-2", "-compress", 4, "-chunk", 5, folder / "ours.mnc", folder / "two.mnc")
            check(f"{dtype} ours.mnc through mincconvert", inspect(folder / "two.mnc", points)["values"], values)


def check_dicom():
    image = oblique(sitk.GetImageFromArray(random.integers(-1000, 3000, (3, 40, 36)).astype("int16")))
    indices = random.integers(0, image.GetSize(), (20, 3)).tolist()
    points = np.array([image.TransformIndexToPhysicalPoint(index) for index in indices]) * FLIP
    axes = np.reshape(image.GetDirection(), (3, 3)).T
    tools = [["dcmconv", "+tb"], ["dcmcrle"], ["dcmcjpeg", "+e1", "+fs", "1"], ["dcmcjpls"]]
    for name, tool in [("plain", []), ("JPEG2000", []), *[(tool[0], tool) for tool in tools if shutil.which(tool[0])]]:
        (folder / name).mkdir()
        for k in range(image.GetDepth()):
            piece, path = image[:, :, k], folder / name / f"{k}.dcm"
            position = image.TransformIndexToPhysicalPoint((0, 0, k))
            piece.SetMetaData("0008|0060", "MR")
            piece.SetMetaData("0020|000e", "2.25.1")
            piece.SetMetaData("0020|0032", "\\".join(f"{x:.6f}" for x in position))
            piece.SetMetaData("0020|0037", "\\".join(f"{x:.8f}" for x in axes[:2].flat))
            writer = sitk.ImageFileWriter()
            writer.KeepOriginalImageUIDOn()
            writer.Execute(piece, str(path), name == "JPEG2000", -1)
            if tool:
                run(*tool, path, path)
        check(f"DICOM {name}", inspect(folder / name, points)["values"], [image[index] for index in indices])


def itk_transforms():
    names = "Translation Scale Affine".split()
    linear = [getattr(sitk, f"{name}Transform")(3) for name in names]
    names = "Euler3D Versor VersorRigid3D Similarity3D ScaleVersor3D ScaleSkewVersor3D ComposeScaleSkewVersor3D".split()
    linear += [getattr(sitk, f"{name}Transform")() for name in names] + [sitk.Transform(3, sitk.sitkQuaternionRigid)]
    for transform in linear:
        if transform.GetFixedParameters():
            transform.SetFixedParameters((10, -20, 30, 0)[: len(transform.GetFixedParameters())])
        parameters = transform.GetParameters() + random.uniform(-0.3, 0.3, transform.GetNumberOfParameters())
        if len(parameters) == 7 and "Similarity" not in transform.GetName():
            parameters[:4] /= np.linalg.norm(parameters[:4])
        transform.SetParameters(parameters)
    spline = sitk.BSplineTransformInitializer(box, (2, 3, 2))
    spline.SetParameters(random.normal(0, 2, spline.GetNumberOfParameters()))
    field = sitk.DisplacementFieldTransform(sitk.Image(vectors))
    return [*linear, spline, field, sitk.CompositeTransform([linear[3], spline, linear[2]])]


def check_transforms():
    # In and around the warps' box, so that their edges are compared too.
    indices = random.uniform(-3, np.array(box.GetSize()) + 3, (2000, 3)).tolist()
    points = np.array([box.TransformContinuousIndexToPhysicalPoint(index) for index in indices]) * FLIP
    for transform in itk_transforms():
        name, expected = transform.GetName(), by_itk(transform, points)
        for extension in ["tfm", "h5"] if transform.IsLinear() else ["tfm", "h5", "mat"][: 2 if "Composite" in name else 3]:
            sitk.WriteTransform(transform, folder / f"itk.{extension}")
            check(f"{name} .{extension} from SimpleITK", inspect(folder / f"itk.{extension}", points)["mapped"], expected)
        check(f"{name} .tfm by SimpleITK", by_itk(sitk.ReadTransform(convert(folder / "itk.tfm", "ours.tfm")), points), expected)
        if shutil.which("transformtags") and name == "AffineTransform":
            check("affine .xfm by minc-tools", by_minc(convert(folder / "itk.tfm", "ours.xfm"), expected), points)
    expected = by_itk(sitk.DisplacementFieldTransform(sitk.Image(vectors)), points)
    for name in ["field.nii.gz", "field.nrrd", "field.mha"]:
        sitk.WriteImage(vectors, folder / name)
        check(f"{name} from SimpleITK", inspect(folder / name, points)["mapped"], expected)
    if shutil.which("transformtags"):
        run("node", CLI, "convert", folder / "field.mha", folder / "grid.xfm", "--transform-direction", "mri-to-us")
        check("grid .xfm by minc-tools", by_minc(folder / "grid.xfm", points), inspect(folder / "grid.xfm", points)["mapped"])
        inner = points[np.all((np.array(indices) > 2) & (np.array(indices) < np.array(box.GetSize()) - 3), axis=1)]
        inverted = convert(folder / "field.mha", "inverted.xfm")
        check("inverted grid .xfm by minc-tools", by_minc(inverted, inner), inspect(inverted, inner)["mapped"], 0.05)


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    vectors = oblique(sitk.GetImageFromArray(random.normal(0, 0.4, (9, 12, 11, 3)), isVector=True))
    box = sitk.VectorIndexSelectionCast(vectors, 0)
    check_volumes()
    check_dicom()
    check_transforms()
sys.exit(f"Failed: {failures}" if failures else 0)
