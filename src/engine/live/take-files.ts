import { fileStem } from '../../core/cases/guess-roles.ts'
import { InputError } from '../../core/job/input-error.ts'
import { roleOf, type InputKind } from '../../core/live/roles.ts'
import { directedTransform } from '../cases/directed-transform.ts'
import { readLandmarks } from '../formats/read-landmarks.ts'
import { readTransform, type TransformOptions } from '../formats/read-transform.ts'
import { readVolume } from '../formats/read-volume.ts'
import { hasImageExtension } from '../formats/volumes/open-image.ts'
import type { TransformDirection } from '../../core/cases/choices.ts'
import type { Intake } from './intake.ts'
import type { LiveRegistration } from './inputs.ts'
import type { LiveSession } from './session.ts'
import type { FolderListener } from './watch-folder.ts'

const TRANSFORM_FILE = /\.(tfm|h5|mat|xfm|txt)$/i
const POINT_FILE = /\.(tag|fcsv|mrk\.json|csv)$/i

export async function readRegistration(
  path: string,
  direction: TransformDirection | undefined,
  options: TransformOptions,
): Promise<Omit<LiveRegistration, 'name'>> {
  const stored = await readTransform(path, options)
  if (stored.voxelGrid)
    throw new InputError(`${path}: A field in voxels belongs to one sweep’s grid. Give one in millimetres.`)
  return directedTransform(path, stored, direction)
}

const kindOf = (name: string): InputKind =>
  TRANSFORM_FILE.test(name) ? 'transform' : POINT_FILE.test(name) ? 'points' : 'volume'

/** Reads a watched folder's files into the session. A file's name without its extension stands for a device's. */
export function takeFiles(session: LiveSession, intake: Intake, signal: AbortSignal): FolderListener {
  const { roles } = intake
  const count = (name: string, change: 1 | -1): void => {
    if (kindOf(name) === 'volume') intake.countArriving(fileStem(name), change)
  }

  /** Gives what hands the file over. */
  async function read(name: string, path: string): Promise<(() => void) | null> {
    const stem = fileStem(name)
    switch (intake.identify(kindOf(name), stem)) {
      case 'mri':
      case 'sweep': {
        const { volume, warnings, synthetic } = await readVolume(path, { signal })
        return () => intake.takeVolume({ name: stem, volume, warnings, synthetic })
      }
      case 'registration': {
        const { direction, space } = roles.registration!
        const { usToMri, warnings } = await readRegistration(path, direction, { matrixSpace: space, signal })
        return () => intake.takeRegistration(stem, usToMri, warnings)
      }
      case 'targets': {
        const { points, labels } = await readLandmarks(path, { landmarkSpace: roles.targets!.space })
        const targets = points.map((ras, n) => ({ label: labels[n], ras }))
        return () => intake.takeTargets(targets)
      }
      default:
        return null
    }
  }

  return {
    wants: (name, isFolder) =>
      isFolder
        ? !name.endsWith('.shiftscope')
        : kindOf(name) !== 'volume' ||
          /\.dcm$/i.test(name) ||
          (hasImageExtension(name) && !/\.img(\.gz)?$/i.test(name)),
    begun(name) {
      count(name, 1)
      if (kindOf(name) !== 'transform' || roleOf(roles, 'transform', fileStem(name)) !== 'registration') return
      session.inputs.registrationInDoubt = true
      session.changed()
    },
    async take(name, path, isUnchanged) {
      if (session.queue.isBehind) await session.queue.drained()
      const handOver = await read(name, path)
      if (!(await isUnchanged())) throw new InputError(`${path}: It changed while it was being read.`)
      count(name, -1)
      handOver?.()
    },
    giveUp(name, reason) {
      count(name, -1)
      intake.refuse(kindOf(name), fileStem(name), reason)
    },
  }
}
