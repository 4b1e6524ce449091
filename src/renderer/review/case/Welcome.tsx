import { Progress, Stack, Text, Title, UnstyledButton } from '@mantine/core'
import { IconFiles, IconFolderOpen, IconPlayerPlay } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useJobs } from '../../shell/jobs.ts'
import { Logo } from '../../shell/Logo.tsx'
import { attempt } from '../../shell/notify.ts'
import { Resume } from '../saving/Resume.tsx'
import { showOpenForm } from './dialogs.ts'
import { openDemo } from './open-case.ts'
import { chooseFolder, NOT_OPENED } from './open-paths.ts'
import classes from './Welcome.module.css'

export const WAYS_IN = [
  {
    Icon: IconPlayerPlay,
    title: 'Try the demo',
    detail: 'A synthetic head and sweep, with a known brain shift',
    run: () => attempt(NOT_OPENED, openDemo),
  },
  {
    Icon: IconFolderOpen,
    title: 'Open a case folder',
    detail: 'Laid out as in RESECT, BITE or ReMIND2Reg',
    run: chooseFolder,
  },
  { Icon: IconFiles, title: 'Open files', detail: 'NIfTI, MINC, NRRD, MetaImage or DICOM', run: () => showOpenForm() },
]

export function Welcome(): ReactNode {
  const job = useJobs(({ jobs }) => jobs.at(-1))
  return (
    <Stack align="center" justify="center" gap={0}>
      <Logo size={88} />
      <Title order={2} fz={34} fw={600} mt="md">
        Shiftscope
      </Title>
      <Text size="lg" c="dimmed" ta="center" mt={6}>
        Where the MRI disagrees with intra-operative ultrasound, by how much, and how sure that is.
      </Text>
      <div className={classes.ways}>
        {WAYS_IN.map(({ Icon, title, detail, run }) => (
          <UnstyledButton key={title} className={classes.way} onClick={run}>
            <Icon size={26} stroke={1.5} />
            <Text span size="lg" fw={600} mt={8}>
              {title}
            </Text>
            <Text span size="sm" c="dimmed">
              {detail}
            </Text>
          </UnstyledButton>
        ))}
      </div>
      <Resume />
      <Stack h={48} w={420} gap={8} ta="center">
        <Text c="dimmed">
          {job ? job.progress.stage || job.title : 'Or drop files or a folder anywhere on this window.'}
        </Text>
        {job && <Progress value={100 * job.progress.fraction} size="sm" color="steel.4" aria-label={job.title} />}
      </Stack>
    </Stack>
  )
}
