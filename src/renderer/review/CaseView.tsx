import { Tabs } from '@mantine/core'
import type { ReactNode } from 'react'
import { useActions } from '../shell/actions.ts'
import shared from '../shell/layout.module.css'
import { VerdictCard } from './assessment/VerdictCard.tsx'
import { CASE_ACTIONS } from './case-actions.ts'
import { Comparison } from './comparison/Comparison.tsx'
import { PANELS } from './panels.ts'
import { PromptBar } from './PromptBar.tsx'
import classes from './Review.module.css'
import { Toolbar } from './Toolbar.tsx'
import { VIEW_ACTIONS } from './view-actions.ts'
import { useDisplay } from './views/display-store.ts'
import { Readout } from './views/Readout.tsx'
import { ViewGrid } from './views/ViewGrid.tsx'
import { WORK_ACTIONS } from './work-actions.ts'

function SidePanel(): ReactNode {
  const panel = useDisplay((display) => display.panel)
  return (
    <aside className={classes.side} aria-label="Assessment">
      <VerdictCard />
      <Tabs
        className={classes.tabs}
        color="steel.4"
        keepMounted={false}
        value={panel}
        onChange={(id) => useDisplay.setState({ panel: id! })}
      >
        <Tabs.List grow>
          {PANELS.map(({ id, label }) => (
            <Tabs.Tab key={id} value={id} px={4}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {PANELS.map(({ id, Panel }) => (
          <Tabs.Panel key={id} value={id} className={classes.panel}>
            <Panel />
          </Tabs.Panel>
        ))}
      </Tabs>
    </aside>
  )
}

export function CaseView(): ReactNode {
  useActions(WORK_ACTIONS)
  useActions(VIEW_ACTIONS)
  useActions(CASE_ACTIONS)
  return (
    <div className={shared.withSide}>
      <Toolbar />
      <div className={classes.stage}>
        <PromptBar />
        <ViewGrid />
        <Readout />
      </div>
      <SidePanel />
      <Comparison />
    </div>
  )
}
