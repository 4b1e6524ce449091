import { z } from 'zod'
import { COORDINATE_SPACES, TRANSFORM_DIRECTIONS } from '../cases/choices.ts'
import { vec3Schema } from '../geometry/transform-schema.ts'

export const DEFAULT_PORT = 18944
export const LOOPBACK = '127.0.0.1'

/** An OpenIGTLink device name, or a file's name without its extension. `*` stands for any text. */
const device = z.string().trim().min(1).max(100)
/** Unlike an image, a transform or a point does not say whether it is RAS or LPS. */
const space = z.enum(COORDINATE_SPACES).default('ras')
const port = z.int().min(0).max(65535).default(DEFAULT_PORT)
const host = z.string().trim().min(1).default(LOOPBACK)

const connectionSchema = z.discriminatedUnion('mode', [
  z.strictObject({ mode: z.literal('listen'), host, port, allow: z.array(z.string()).default([]) }),
  z.strictObject({ mode: z.literal('connect'), host, port }),
  z.strictObject({ mode: z.literal('none') }),
])

/** The patient's frame is the one that the registration joins to the MRI: that of the reference, if there is one. */
const rolesSchema = z
  .strictObject({
    mri: z.strictObject({ device }).optional(),
    sweep: z
      .strictObject({ device, frame: z.enum(['patient', 'tracker']).default('patient') })
      .prefault({ device: '*' }),
    /** Without it the headers decide. */
    registration: z.strictObject({ device, direction: z.enum(TRANSFORM_DIRECTIONS), space }).optional(),
    reference: z
      .strictObject({ device, direction: z.enum(['reference-to-tracker', 'tracker-to-reference']), space })
      .optional(),
    tool: z
      .strictObject({
        device,
        direction: z.enum(['tool-to-frame', 'frame-to-tool']),
        frame: z.enum(['patient', 'tracker', 'mri']),
        space,
        /** In the tool's own coordinates, where its transform is not calibrated to the tip. */
        tipMm: vec3Schema.default([0, 0, 0]),
      })
      .optional(),
    /** In the MRI's frame. */
    targets: z.strictObject({ device, space }).optional(),
  })
  .refine(
    ({ sweep, tool, reference }) => reference || ![sweep.frame, tool?.frame].includes('tracker'),
    'Sweeps or a tool in the tracker’s frame need a reference',
  )
  .refine(({ registration, reference, tool }) => {
    const names = [registration, reference, tool].flatMap((role) => role?.device.toLowerCase() ?? [])
    return new Set(names).size === names.length
  }, 'The registration, the reference and the tool each need a device of their own')

/** Strict, since a misspelt role would leave a link out of the chain unnoticed. */
export const profileSchema = z.strictObject({
  version: z.literal(1),
  connection: connectionSchema.prefault({ mode: 'listen' }),
  headerVersion: z.literal([1, 2]).default(1),
  /** Whether verdicts and maps go to the peers unasked. */
  sendResults: z.boolean().default(true),
  roles: rolesSchema.prefault({}),
})

export type Profile = z.output<typeof profileSchema>
export type Connection = Profile['connection']
export type Roles = Profile['roles']
export type Role = keyof Roles

export const DEFAULT_PROFILE: Profile = profileSchema.parse({ version: 1 })

export const ROLE_WORDS: Record<Role, string> = {
  mri: 'MRI',
  sweep: 'Sweeps',
  registration: 'Registration',
  reference: 'Reference',
  tool: 'Tool',
  targets: 'Targets',
}
