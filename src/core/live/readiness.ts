import { CHOICE_LABELS } from '../cases/choices.ts'
import { ROLE_WORDS, type Role } from './profile.ts'
import type { SessionState, SourceState } from './state.ts'

export interface Check {
  readonly subject: string
  /** `waiting` holds up a verdict, and `note` does not. */
  readonly standing: 'ready' | 'waiting' | 'note'
  readonly text: string
}

export const CHECK_SIGNS: Record<Check['standing'], string> = { ready: '✓', waiting: '✕', note: '–' }

export function connectionCheck({ listening, dialling, watching, peers, folderProblem }: SourceState): Check {
  const link =
    peers.length > 0 ? `Connected to ${peers.join(', ')}` : listening && `Nobody is connected to ${listening}`
  const parts = [
    link || (dialling && `Trying to reach ${dialling}`),
    folderProblem ?? (watching && `Watching ${watching}`),
  ]
  const hasLink = !(listening ?? dialling) || peers.length > 0
  return {
    subject: 'Connection',
    standing: hasLink && !folderProblem ? 'ready' : 'waiting',
    text: parts.filter(Boolean).join('. ') || 'None is needed',
  }
}

export function missingInWords(missing: readonly Role[]): string {
  const names = missing.map((role) => `the ${role === 'mri' ? 'MRI' : role}`)
  return `Waiting for ${new Intl.ListFormat('en-GB').format(names)}.`
}

/** The check before the operation: the connection, the MRI, each role in use, and where the case is saved. */
export function readiness(session: SessionState, sources: SourceState, toolIsTracked: boolean): Check[] {
  const { roles, mri, missing, targets, sweeps, folder, savingProblem } = session
  const check = (role: Role, ready: unknown, text: string, otherwise: string, needed = true): Check[] => [
    {
      subject: ROLE_WORDS[role],
      standing: ready ? 'ready' : needed ? 'waiting' : 'note',
      text: ready ? text : otherwise,
    },
  ]
  const from = (role: Role): string => `“${roles[role]?.device}”`
  const awaited = (role: Role): string => `Nothing usable from ${from(role)}`
  const { registration, reference, sweep } = roles
  const sweepSource = `${sweep.device === '*' ? 'any 3D image' : from('sweep')}, in the ${sweep.frame}’s frame`
  const hasReference = sources.devices.some(({ role }) => role === 'reference')
  return [
    connectionCheck(sources),
    ...check('mri', mri, `${mri?.name}, ${mri?.detail}`, awaited('mri')),
    ...check('sweep', sweeps.length > 0, `From ${sweepSource}`, `None yet. Expected from ${sweepSource}`, false),
    ...(registration
      ? check(
          'registration',
          !missing.includes('registration'),
          `${from('registration')} maps ${CHOICE_LABELS[registration.direction]}, in ${registration.space.toUpperCase()}`,
          awaited('registration'),
        )
      : check(
          'registration',
          session.fixedRegistration,
          `${session.fixedRegistration}`,
          'None: the headers decide',
          false,
        )),
    ...(reference
      ? check(
          'reference',
          hasReference && !missing.includes('reference'),
          `${from('reference')} maps ${reference.direction.replaceAll('-', ' ')}`,
          awaited('reference'),
          sweep.frame === 'tracker',
        )
      : []),
    ...(roles.tool
      ? check('tool', toolIsTracked, `${from('tool')} is tracked`, `${from('tool')} is not tracked`, false)
      : []),
    ...(roles.targets
      ? check('targets', targets.length > 0, `${targets.length} from ${from('targets')}`, awaited('targets'), false)
      : []),
    { subject: 'Saving', standing: savingProblem ? 'waiting' : 'ready', text: savingProblem ?? `To ${folder}` },
  ]
}
