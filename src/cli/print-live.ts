import { STAGE_WORDS } from '../core/display/verdict-look.ts'
import type { Emit, SweepLine } from '../engine/live/session-events.ts'
import { printAssessment } from './print-assessment.ts'

export const printJson = (value: unknown): void => console.log(JSON.stringify(value))

function printLine(line: SweepLine): void {
  const title = `\nSweep ${line.sweep} from “${line.source}”, ${STAGE_WORDS[line.stage].toLowerCase()}`
  if ('superseded' in line) console.log(`${title}: overtaken by a newer one.`)
  else if ('error' in line) console.log(`${title}: no verdict. ${line.error}`)
  else if ('againstFirst' in line) {
    console.log(`${title}, against the first sweep`)
    printAssessment(line.againstFirst, line.folder)
  } else {
    console.log(line.stale ? `${title}. OUT OF DATE: ${line.stale}` : title)
    printAssessment(line, line.folder)
  }
}

/** Sweeps go to standard output, and everything else to standard error as it changes. */
export function livePrinter({ json, events }: { json?: boolean; events?: boolean }): Emit {
  const said = new Map<string, string | null>()
  const isNew = (topic: string, text: string | null): text is string => {
    const changed = said.get(topic) !== text
    said.set(topic, text)
    return changed && text !== null
  }
  return (event) => {
    if (event.kind === 'line') (json ? printJson : printLine)(event.line)
    if (event.kind === 'notice') console.error(event.text)
    if (event.kind === 'tool' && events) printJson({ tool: event.reading })
    if (event.kind === 'sources') {
      const { peers, folderProblem } = event.state
      const connected = peers.length > 0 ? `Connected to ${peers.join(', ')}.` : null
      if (isNew('peers', connected ?? (said.get('peers') ? 'Nobody is connected.' : null)))
        console.error(said.get('peers'))
      if (isNew('folder', folderProblem)) console.error(folderProblem)
    }
    if (event.kind === 'session') {
      const { result, savingProblem } = event.state
      if (isNew('saving', savingProblem)) console.error(savingProblem)
      if (!isNew('stale', result?.stale ? `The verdict on sweep ${result.sweep} is out of date.` : null)) return
      if (events) printJson({ outOfDate: result?.sweep, reason: result?.stale })
      else console.error(`${said.get('stale')} ${result?.stale}`)
    }
  }
}
