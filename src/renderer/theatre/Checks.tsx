import { Table, VisuallyHidden } from '@mantine/core'
import type { ReactNode } from 'react'
import { ROLE_WORDS } from '../../core/live/profile.ts'
import { CHECK_SIGNS, readiness } from '../../core/live/readiness.ts'
import type { SessionState } from '../../core/live/state.ts'
import { Note, Section } from '../shell/Section.tsx'
import { useTheatre } from './theatre-store.ts'
import classes from './Theatre.module.css'
import { MriViews } from './Views.tsx'
import { useTool } from './tool-store.ts'
import { clockTime } from './Timeline.tsx'

/** The check before the operation. */
export function Checks({ session }: { session: SessionState }): ReactNode {
  const sources = useTheatre((state) => state.sources)
  const mri = useTheatre((state) => state.mri)
  const toolIsTracked = useTool(({ reading }) => reading?.tracked ?? false)
  if (!sources) return <div />
  return (
    <div className={classes.checks}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <div className={classes.scrolls} tabIndex={0}>
        <Section title="Check">
          <dl className={classes.list}>
            {readiness(session, sources, toolIsTracked).map(({ subject, standing, text }) => (
              <div key={subject} data-standing={standing}>
                <dt>
                  <span aria-hidden>{CHECK_SIGNS[standing]}</span> {subject}
                  <VisuallyHidden>: {standing}</VisuallyHidden>
                </dt>
                <dd>{text}</dd>
              </div>
            ))}
          </dl>
        </Section>
        <Section title="Devices heard">
          {sources.devices.length === 0 ? (
            <Note>None yet.</Note>
          ) : (
            <Table fz="xs" verticalSpacing={2} horizontalSpacing={0}>
              <Table.Thead>
                <Table.Tr>
                  {['Name', 'Sends', 'Role', 'Last heard'].map((heading) => (
                    <Table.Th key={heading}>{heading}</Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {sources.devices.map(({ name, sends, role, heardAt }) => (
                  <Table.Tr key={`${sends} ${name}`}>
                    {[name, sends, role ? ROLE_WORDS[role] : 'None', clockTime(heardAt)].map((text, column) => (
                      <Table.Td key={column}>{text}</Table.Td>
                    ))}
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          )}
        </Section>
      </div>
      {mri && <MriViews mri={mri} />}
    </div>
  )
}
