import { CloseButton, Group, Progress } from '@mantine/core'
import type { ReactNode } from 'react'
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { useJobs } from './jobs.ts'
import classes from './Shell.module.css'

export function StatusBar(): ReactNode {
  const jobs = useJobs((state) => state.jobs)
  return (
    <footer className={classes.status}>
      <span style={{ marginRight: 'auto' }}>{RESEARCH_NOTICE}</span>
      {jobs.map(({ id, title, progress, cancel }) => (
        <Group key={id} gap={8} wrap="nowrap">
          {progress.stage ? `${title}: ${progress.stage}` : title}
          <Progress value={100 * progress.fraction} w={140} size="sm" color="steel.4" aria-label={title} />
          <CloseButton size="sm" aria-label={`Cancel: ${title}`} onClick={cancel} />
        </Group>
      ))}
    </footer>
  )
}
