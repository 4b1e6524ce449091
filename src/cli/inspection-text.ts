import { CHOICE_LABELS } from '../core/cases/choices.ts'
import type { Inspection } from '../engine/formats/inspect.ts'

const row = (numbers: readonly number[]): string => numbers.map((value) => value.toFixed(4).padStart(11)).join('')
const section = (title: string, lines: readonly string[] = []): string[] =>
  lines.length > 0 ? [`${title}:`, ...lines] : []

export function inspectionAsText(inspection: Inspection): string {
  return linesOf(inspection).join('\n')
}

function linesOf(file: Inspection): string[] {
  switch (file.kind) {
    case 'volume': {
      const spacing = file.spacingMm.map((mm) => Number(mm.toPrecision(4))).join(' × ')
      return [
        `${file.format} volume of ${file.size.join(' × ')} voxels, each ${spacing} mm, read as ${file.voxelType}`,
        ...section('Voxel to RAS millimetres', file.voxelToRas.map(row)),
        ...section(
          'Values',
          file.values.map((value) => `  ${value ?? 'none'}`),
        ),
      ]
    }
    case 'landmarks': {
      const what = file.points2 ? 'pairs of landmarks (MRI, then ultrasound)' : 'landmarks'
      // A label must not be able to steer the terminal.
      const lines = file.points.map(
        (point, n) => `${row([...point, ...(file.points2?.[n] ?? [])])}  ${file.labels[n].replace(/\p{Cc}/gu, ' ')}`,
      )
      return section(`${file.points.length} ${what} in RAS millimetres`, lines)
    }
    case 'transform':
      return [
        `${file.format}: ${file.steps.join(', then ')}`,
        file.usualDirection
          ? `Taken to map ${CHOICE_LABELS[file.usualDirection]}, unless --transform-direction says otherwise.`
          : 'Its direction must be given with --transform-direction.',
        ...section('Matrix in RAS millimetres', file.matrix?.map(row)),
        ...section('Mapped points', file.mapped.map(row)),
      ]
  }
}
