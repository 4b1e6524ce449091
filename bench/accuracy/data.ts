import { readdirSync } from 'node:fs'
import type { CaseFiles } from '../../src/core/cases/case-files.ts'
import type { Volume } from '../../src/core/geometry/volume.ts'
import type { Brain } from '../../src/core/simulation/simulate-patient.ts'
import { readVolume } from '../../src/engine/formats/read-volume.ts'
import { dataPath, hasData } from '../../test/shared-data.ts'
import type { TrialOptions } from './trial.ts'

const sweepPath = (name: string): string => dataPath('resect', name, 'US', `${name}-US-before.nii.gz`)

function realPair(number: number, contrast: string): { patient: string; caseName: string; files: CaseFiles } {
  const name = `Case${number}`
  const mri = dataPath('resect', name, 'MRI', `${name}-${contrast}.nii.gz`)
  const landmarks = dataPath('resect', name, 'Landmarks', `${name}-MRI-beforeUS.tag`)
  return { patient: `${number}${contrast[0]}`, caseName: name, files: { mri, us: sweepPath(name), landmarks } }
}

export const REAL_PAIRS = [realPair(24, 'FLAIR'), realPair(24, 'T1'), realPair(2, 'T1'), realPair(23, 'T1')]

export const volumeAt = async (path: string): Promise<Volume> => (await readVolume(path)).volume

export function realSweeps(): { caseName: string; path: string }[] {
  return readdirSync(dataPath('resect'))
    .filter((name) => hasData('resect', name, 'US'))
    .map((caseName) => ({ caseName, path: sweepPath(caseName) }))
}

const BRAINS = {
  tuning: ['00002', '00003', '00006', '00008', 'patient07'],
  'held-out': ['00009', '00011', '00075', '00093', 'patient19', 'patient26'],
}

/** Each brain once for each contrast that it has. */
export async function* realBrains({ brains }: TrialOptions): AsyncGenerator<Brain & { name: string }> {
  for (const name of BRAINS[brains]) {
    if (name.startsWith('patient')) {
      const mri = await volumeAt(dataPath('brains', 'ms-ljubljana', `${name}_FLAIR.nii.gz`))
      yield { name: `${name} FLAIR`, mri, anatomy: mri }
    } else {
      const [flair, anatomy, tumour] = await Promise.all(
        ['FLAIR', 'T1GD', 'segm'].map((part) =>
          volumeAt(dataPath('brains', 'upenn-gbm', `UPENN-GBM-${name}_11_${part}.nii.gz`)),
        ),
      )
      yield { name: `${name} FLAIR`, mri: flair, anatomy, tumour }
      yield { name: `${name} T1`, mri: anatomy, anatomy, tumour }
    }
  }
}
