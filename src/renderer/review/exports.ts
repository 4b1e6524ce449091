import { descendsFrom, usedLandmarks } from '../../core/work/edit-work.ts'
import { fileName } from '../../core/cases/guess-roles.ts'
import { workPaths } from '../../core/work/work-sources.ts'
import { main } from '../bridge/main.ts'
import { runJob } from '../shell/jobs.ts'
import { attempt, notifyDone } from '../shell/notify.ts'
import { currentCase, registrationOf, sweepOf } from './case/case-store.ts'

const OUTPUTS = {
  transform: { title: 'Export the transform', ending: 'us-to-mri.tfm', name: 'ITK transform', extensions: ['tfm'] },
  mri: { title: 'Export the resampled MRI', ending: 'mri-registered.nii.gz', name: 'NIfTI', extensions: ['gz', 'nii'] },
  landmarks: { title: 'Export the landmarks', ending: 'landmarks.tag', name: 'MNI tag file', extensions: ['tag'] },
  html: { title: 'Export the report', ending: 'report.html', name: 'HTML', extensions: ['html'] },
  pdf: { title: 'Export the report', ending: 'report.pdf', name: 'PDF', extensions: ['pdf'] },
}

export function exportAs(
  output: keyof typeof OUTPUTS,
  write: (path: string, sources: string[]) => Promise<void>,
  name = currentCase().work.name,
): void {
  const { title, ending, ...filter } = OUTPUTS[output]
  const { work } = currentCase()
  attempt('Nothing was exported', async () => {
    const stem = name.replace(/[^\p{L}\p{N}]+/gu, '-')
    const path = await main.call('chooseSavePath', { title, fileName: `${stem}-${ending}`, filters: [filter] })
    if (!path) return
    await write(path, workPaths(work))
    notifyDone(`Saved ${fileName(path)}`)
  })
}

/** Of the active registration. */
export function exportRegistration(output: 'transform' | 'mri'): void {
  const open = currentCase()
  const registration = registrationOf(open)
  const ownCorrection = descendsFrom(sweepOf(open), registration, 'own-estimate')
  const registered = { files: open.images.files, usToMri: registration.usToMri, ownCorrection }
  exportAs(output, (path, sources) =>
    runJob('Exporting', 'writeRegistration', { ...registered, sources, [output]: path }),
  )
}

export function exportLandmarks(): void {
  const pairs = usedLandmarks(sweepOf(currentCase()))
  exportAs('landmarks', (path, sources) => runJob('Exporting', 'writeLandmarks', { path, sources, pairs }))
}
