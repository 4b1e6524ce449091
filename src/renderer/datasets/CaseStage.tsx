import { Checkbox, Group, Slider, Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import { ERROR_SCALE } from '../../core/display/colour-scales.ts'
import { defaultWindowLevel } from '../../core/display/window-level.ts'
import { ColourLegend } from '../viewer/ColourLegend.tsx'
import { DeformationViews, PatchViews, RegistrationViews } from './CaseViews.tsx'
import { useDatasets } from './dataset-store.ts'
import classes from './Datasets.module.css'
import { DeformationPanel } from './DeformationPanel.tsx'
import { PatchPanel } from './PatchPanel.tsx'
import { RegistrationPanel } from './RegistrationPanel.tsx'
import { useCaseData } from './use-case-data.ts'

const PARTS = {
  registration: [RegistrationViews, RegistrationPanel],
  deformation: [DeformationViews, DeformationPanel],
  patches: [PatchViews, PatchPanel],
} as const

function FusionControls(): ReactNode {
  const mix = useDatasets((state) => state.mix)
  const edges = useDatasets((state) => state.edges)
  return (
    <Group gap={8} wrap="nowrap">
      <Text size="xs">MRI</Text>
      <Slider
        w={90}
        min={0}
        max={1}
        step={0.05}
        label={null}
        thumbLabel="Ultrasound over the MRI"
        value={mix}
        onChange={(mix) => useDatasets.setState({ mix })}
      />
      <Text size="xs">Ultrasound</Text>
      <Checkbox
        ml="sm"
        size="xs"
        label="MRI edges"
        checked={edges}
        onChange={({ target }) => useDatasets.setState({ edges: target.checked })}
      />
    </Group>
  )
}

export function CaseStage({ mode, record }: { mode: keyof typeof PARTS; record: CaseRecord }): ReactNode {
  const volumes = useCaseData('datasetVolumes', record)
  const levels = useMemo(
    () => volumes && { mri: defaultWindowLevel(volumes.mri), us: defaultWindowLevel(volumes.us) },
    [volumes],
  )
  const [Views, Panel] = PARTS[mode]
  return (
    <div className={classes.stage}>
      <div className={classes.views}>{volumes && levels && <Views {...{ record, volumes, levels }} />}</div>
      <aside className={classes.side} aria-label={`Details of ${record.id}`}>
        <Panel record={record} />
      </aside>
      <div className={classes.controls}>
        {mode === 'patches' ? (
          <Text size="xs" c="dimmed">
            The patches as they are stored, which is what a network is given.
          </Text>
        ) : (
          <FusionControls />
        )}
        {mode === 'deformation' && <ColourLegend title="Error" scale={ERROR_SCALE} exact />}
      </div>
    </div>
  )
}
