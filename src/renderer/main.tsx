import './bridge/no-eval.ts'
import '@fontsource-variable/inter/wght.css'
import '@mantine/core/styles.css'
import '@mantine/notifications/styles.css'
import './shell/global.css'
import { MantineProvider } from '@mantine/core'
import { Notifications } from '@mantine/notifications'
import { createRoot } from 'react-dom/client'
import { Shell } from './shell/Shell.tsx'
import { theme } from './shell/theme.ts'
import { workspaces } from './workspaces.ts'

createRoot(document.getElementById('root')!).render(
  <MantineProvider theme={theme} forceColorScheme="dark">
    <Notifications position="bottom-center" containerWidth={620} limit={3} />
    <Shell workspaces={workspaces} />
  </MantineProvider>,
)
