import { Group, Modal, SegmentedControl, Text } from '@mantine/core'
import { useEffect, useState, type CSSProperties, type ReactNode } from 'react'
import { create } from 'zustand'
import { ERROR_SCALE } from '../../../core/display/colour-scales.ts'
import { notifyFailure } from '../../shell/notify.ts'
import { ColourLegend } from '../../viewer/ColourLegend.tsx'
import { estimateOf } from '../assessment/assessment-store.ts'
import { sweepOf, useCase } from '../case/case-store.ts'
import { usePlanes } from '../views/display-store.ts'
import { ComparedRegistration } from './ComparedRegistration.tsx'
import classes from './Comparison.module.css'

const useComparing = create(() => ({ opened: false }))

export const showComparison = (): void => useComparing.setState({ opened: true })
const close = (): void => useComparing.setState({ opened: false })

function Registrations(): ReactNode {
  const { registrations } = useCase(sweepOf)
  const toleranceMm = useCase(({ work }) => work.toleranceMm)
  const planes = usePlanes()
  const [plane, setPlane] = useState('0')
  const [finished, setFinished] = useState(false)
  useEffect(() => {
    const leaving = new AbortController()
    const assessAll = async (): Promise<void> => {
      for (const registration of registrations) await estimateOf(registration, { signal: leaving.signal })
    }
    void assessAll()
      .catch((error: unknown) => notifyFailure('Not every registration could be assessed', error))
      .then(() => setFinished(!leaving.signal.aborted))
    return () => leaving.abort()
  }, [registrations])
  return (
    <>
      <Group justify="space-between" mb="sm">
        <SegmentedControl
          aria-label="Plane"
          data={planes.map(({ name }, index) => ({ value: `${index}`, label: name }))}
          value={plane}
          onChange={setPlane}
        />
        <ColourLegend title="Error" scale={ERROR_SCALE} markMm={toleranceMm} />
      </Group>
      <div
        className={classes.grid}
        style={{ '--columns': Math.min(4, Math.max(2, registrations.length)) } as CSSProperties}
      >
        {registrations.map((registration) => (
          <ComparedRegistration
            key={registration.id}
            registration={registration}
            axes={planes[Number(plane)]}
            waiting={!finished}
            onChosen={close}
          />
        ))}
        {registrations.length === 1 && (
          <Text c="dimmed" ta="center" m="auto" maw={320}>
            There is only one registration so far. In the Correct tab, apply a correction or open a transform file.
          </Text>
        )}
      </div>
    </>
  )
}

/** Every registration of the sweep through the same plane, on the same colour scale. */
export function Comparison(): ReactNode {
  const opened = useComparing((state) => state.opened)
  return (
    <Modal
      opened={opened}
      onClose={close}
      title="Registrations compared"
      size="min(96vw, 1700px)"
      yOffset={12}
      transitionProps={{ duration: 0 }}
    >
      <Registrations />
    </Modal>
  )
}
