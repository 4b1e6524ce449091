import type { Role, Roles } from './profile.ts'

/** The devices that Shiftscope sends as. */
export const OUTPUT = {
  verdict: 'ShiftscopeVerdict',
  error: 'ShiftscopeError',
  uncertainty: 'ShiftscopeUncertain',
  correction: 'ShiftscopeCorrection',
}
/** A STRING from this device names the stage of the sweeps that follow. */
export const STAGE_DEVICE = 'ShiftscopeStage'

const DEVICE_NAME_LENGTH = 20

/** What each kind of input can be, with the first match winning. */
const CANDIDATES = {
  volume: ['mri', 'sweep'],
  transform: ['registration', 'reference', 'tool'],
  points: ['targets'],
} as const satisfies Record<string, readonly Role[]>
export type InputKind = keyof typeof CANDIDATES

function matches(pattern: string, name: string): boolean {
  const [first, ...rest] = pattern.split('*')
  const last = rest.pop()
  // The protocol cuts a longer name short.
  if (last === undefined) return name === first || name === first.slice(0, DEVICE_NAME_LENGTH)
  let at = name.startsWith(first) ? first.length : Infinity
  for (const part of rest) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity
  return name.endsWith(last) && at <= name.length - last.length
}

/** Null for our own maps, which a peer may echo. */
export function roleOf(roles: Roles, kind: InputKind, name: string): Role | null {
  if (name === OUTPUT.error || name === OUTPUT.uncertainty) return null
  const fits = (role: Role): boolean => !!roles[role] && matches(roles[role].device.toLowerCase(), name.toLowerCase())
  return CANDIDATES[kind].find(fits) ?? null
}
