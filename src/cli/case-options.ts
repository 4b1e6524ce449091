import { Option, type Command } from 'commander'
import type { CaseFiles } from '../core/cases/case-files.ts'
import { COORDINATE_SPACES, FIELD_UNITS, LANDMARK_ORDERS, TRANSFORM_DIRECTIONS } from '../core/cases/choices.ts'

const choice = (flags: string, description: string, values: readonly string[]): Option =>
  new Option(flags, description).choices(values)

/** The option for each field of `CaseFiles`. */
export const CASE_OPTIONS: Record<keyof CaseFiles, () => Option> = {
  mri: () => new Option('--mri <file>', 'the MRI: NIfTI, MINC, NRRD, MetaImage or DICOM').makeOptionMandatory(),
  us: () => new Option('--us <file>', 'the tracked 3D ultrasound, in any of the same formats').makeOptionMandatory(),
  mriSeries: () => new Option('--mri-series <id>', "the MRI's DICOM series, by number or UID"),
  usSeries: () => new Option('--us-series <id>', "the ultrasound's DICOM series, by number or UID"),
  landmarks: () => new Option('--landmarks <file>', 'pairs of landmarks, to measure the error: .tag or CSV'),
  mriLandmarks: () => new Option('--mri-landmarks <file>', "the MRI's landmarks alone: .fcsv, .mrk.json, .tag or CSV"),
  usLandmarks: () => new Option('--us-landmarks <file>', 'their partners in the ultrasound'),
  landmarkSpace: () => choice('--landmark-space <space>', 'for points whose file does not say', COORDINATE_SPACES),
  landmarkOrder: () =>
    choice('--landmark-order <order>', 'of the points in a pair; mri-us by default', LANDMARK_ORDERS),
  transform: () =>
    new Option('--transform <file>', 'the registration to review: .tfm, .h5, .mat, .xfm, a field or a 4x4 matrix'),
  transformDirection: () =>
    choice(
      '--transform-direction <direction>',
      'which way it maps points; by default mri-to-us for .xfm, and us-to-mri for ITK files and fields',
      TRANSFORM_DIRECTIONS,
    ),
  matrixSpace: () => choice('--matrix-space <space>', 'of a bare 4x4 matrix; ras by default', COORDINATE_SPACES),
  fieldUnits: () => choice('--field-units <units>', 'of a displacement field that does not say', FIELD_UNITS),
}

export function addCaseOptions(command: Command): Command {
  for (const option of Object.values(CASE_OPTIONS)) command.addOption(option())
  return command
}

/** Picks the case out of a command's parsed options. */
export function caseFilesOf(options: CaseFiles): CaseFiles {
  return Object.fromEntries(Object.entries(options).filter(([name]) => name in CASE_OPTIONS)) as CaseFiles
}

/** The options that say how to read one file of any kind. */
export function addReadingOptions(command: Command): Command {
  command.option('--series <id>', 'the DICOM series, by number or UID')
  for (const field of ['landmarkSpace', 'landmarkOrder', 'matrixSpace', 'fieldUnits'] as const)
    command.addOption(CASE_OPTIONS[field]())
  return command
}
