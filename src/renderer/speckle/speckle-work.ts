import type { MapSettings, Region, Source } from '../../core/speckle/settings.ts'
import { callEngine, failedBy } from '../bridge/engine.ts'
import { main } from '../bridge/main.ts'
import { runJob } from '../shell/jobs.ts'
import { attempt, notifyDone } from '../shell/notify.ts'
import { REGION_NAMES, useSpeckle, type DrawnRegion, type RegionName } from './speckle-store.ts'

const { getState, setState } = useSpeckle
const EXTENSIONS = ['mha', 'mhd', 'nrrd', 'nhdr', 'nii', 'gz', 'npy', 'csv', 'tsv', 'txt']

const running = new Map<string, AbortController>()

/** Cancels the earlier work of the same name, so that a late answer never replaces a newer one. */
function replace(name: string, work: (signal: AbortSignal) => Promise<void>, onFault: (message: string) => void): void {
  running.get(name)?.abort()
  const cancellation = new AbortController()
  running.set(name, cancellation)
  work(cancellation.signal).catch((error: Error) => {
    if (!cancellation.signal.aborted) onFault(failedBy(error, 'cancelled') ? 'It was cancelled.' : error.message)
  })
}

export function remap(settings: MapSettings = getState().settings): void {
  const { open, frame } = getState()
  if (!open) return
  const { source } = open
  setState({ settings, map: null, mapFault: null })
  const work = async (signal: AbortSignal): Promise<void> => {
    setState({ bMode: await callEngine('drawSpeckle', { source, frame }, { signal }) })
    setState({ map: await runJob('Mapping the speckle', 'mapSpeckle', { source, frame, settings }, { signal }) })
  }
  replace('map', work, (mapFault) => setState({ mapFault }))
}

/** No region removes it. `isDraft` shows it without measuring it, while it is being drawn. */
export function placeRegion(name: RegionName, region: Region | undefined, isDraft = false): void {
  const { open, frame } = getState()
  const show = (drawn: Partial<DrawnRegion>): void =>
    setState(({ regions }) => ({ regions: { ...regions, [name]: region && { region, ...drawn } } }))
  show({})
  const work = async (signal: AbortSignal): Promise<void> => {
    if (!open || !region || isDraft) return
    const { source, recording } = open
    const found = await callEngine('estimateSpeckle', { source, frame, region }, { signal })
    show({ found })
    if (recording.frames === 1) return
    const { repeats } = await callEngine('estimateSpeckle', { source, region }, { signal })
    show({ found, repeats })
  }
  replace(name, work, (fault) => show({ fault }))
}

export function showFrame(frame: number): void {
  const { open, regions } = getState()
  if (!open || frame < 0 || frame >= open.recording.frames) return
  setState({ frame })
  remap()
  for (const name of REGION_NAMES) placeRegion(name, regions[name]?.region)
}

export async function openSource(source: Source): Promise<void> {
  const recording = await runJob('Opening the recording', 'openSpeckle', source)
  setState({ open: { source, recording }, pending: null, bMode: null, settings: {}, regions: {}, active: 'A' })
  showFrame(0)
}

export function askAbout([path]: string[]): void {
  if (path) setState({ pending: path })
}

export function chooseRecording(): void {
  const filters = [{ name: 'Recordings', extensions: EXTENSIONS }]
  attempt('No recording was opened', async () =>
    askAbout(await main.call('choosePaths', { title: 'Open a recording', pick: 'file', filters })),
  )
}

export function openPhantom(): void {
  attempt('The phantom was not opened', async () =>
    openSource(await runJob('Simulating the phantom', 'writeSpecklePhantom', undefined)),
  )
}

export function exportResults(): void {
  attempt('Nothing was exported', async () => {
    const { open, frame, settings, regions } = getState()
    if (!open) return
    const [out] = await main.call('choosePaths', { title: 'Export the maps and the report', pick: 'folder' })
    if (!out) return
    const measured = REGION_NAMES.flatMap((name) => (regions[name]?.found ? [{ ...regions[name].region, name }] : []))
    await runJob('Exporting', 'exportSpeckle', { source: open.source, frame, settings, regions: measured, out })
    notifyDone(`The maps and report.html are in ${out}.`)
  })
}
