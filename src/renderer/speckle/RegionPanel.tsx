import { Button, Group, Table, Text } from '@mantine/core'
import { IconTrash } from '@tabler/icons-react'
import { useMemo, type ReactNode } from 'react'
import { fitPlot } from '../../core/speckle/display/fit-plot.ts'
import { rangeInWords, valueInWords } from '../../core/speckle/estimate.ts'
import { PARAMETER_NAMES, PARAMETERS } from '../../core/speckle/statistics/parameters.ts'
import { IconButton } from '../shell/IconButton.tsx'
import { Plot } from '../shell/Plot.tsx'
import { Note, Section } from '../shell/Section.tsx'
import { selectRegion } from './speckle-actions.ts'
import { useSpeckle, type DrawnRegion, type RegionName } from './speckle-store.ts'
import { placeRegion } from './speckle-work.ts'

export function Cautions({ messages }: { messages: readonly (string | null | undefined)[] }): ReactNode {
  return messages.map(
    (message) =>
      message && (
        <Text key={message} size="xs" c="yellow.2">
          {message}
        </Text>
      ),
  )
}

function Findings({ found, repeats }: Required<Pick<DrawnRegion, 'found'>> & Pick<DrawnRegion, 'repeats'>): ReactNode {
  const [estimate] = found.estimates
  const plot = useMemo(() => fitPlot('Histogram and fitted density', found.amplitudes, found.estimates[0]), [found])
  return (
    <>
      <Table fz="xs" horizontalSpacing={4} verticalSpacing={3}>
        <Table.Thead c="dimmed">
          <Table.Tr>
            <Table.Td />
            {['Value', '90% interval', 'Aleatoric', 'Epistemic'].map((heading) => (
              <Table.Th key={heading} fw={500}>
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {PARAMETERS.map((name) => (
            <Table.Tr key={name}>
              <Table.Th scope="row" style={{ whiteSpace: 'nowrap' }}>
                {PARAMETER_NAMES[name]}
              </Table.Th>
              <Table.Td fz="sm" fw={600} style={{ whiteSpace: 'nowrap' }}>
                {valueInWords(estimate[name])}
              </Table.Td>
              <Table.Td>{rangeInWords(name, estimate[name])}</Table.Td>
              <Table.Td>{estimate[name].aleatoric.toFixed(3)}</Table.Td>
              <Table.Td>{estimate[name].epistemic.toFixed(3)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Cautions messages={estimate.warnings} />
      <Note>
        {estimate.samples} samples, worth {estimate.independentSamples} independent ones.
        {repeats &&
          ` Over ${repeats.count} frames, ${PARAMETER_NAMES.log10Alpha} has quartiles ${repeats.log10Alpha.interquartile.map((end) => end.toFixed(2)).join(' and ')}, aleatoric ${repeats.log10Alpha.aleatoric.toFixed(3)} and epistemic ${repeats.log10Alpha.epistemic.toFixed(3)}.`}
      </Note>
      <Plot markup={plot} />
    </>
  )
}

export function RegionPanel({ name }: { name: RegionName }): ReactNode {
  const drawn = useSpeckle(({ regions }) => regions[name])
  const isActive = useSpeckle(({ active }) => active === name)
  const aside = (
    <Group gap={4}>
      <Button
        size="compact-xs"
        variant={isActive ? 'filled' : 'default'}
        aria-pressed={isActive}
        onClick={() => selectRegion(name)}
      >
        {drawn ? 'Edit' : 'Place'} {name}
      </Button>
      <IconButton
        small
        Icon={IconTrash}
        label={`Remove ${name}`}
        disabled={!drawn}
        onClick={() => placeRegion(name, undefined)}
      />
    </Group>
  )
  return (
    <Section title={`Region ${name}`} aside={aside}>
      <Note>
        {drawn
          ? `Samples ${drawn.region.samples.join(':')}, lines ${drawn.region.lines.join(':')}`
          : `Drag on a picture, or press ${name} and use the arrow keys.`}
      </Note>
      <Cautions messages={[drawn?.fault]} />
      {drawn?.found && <Findings found={drawn.found} repeats={drawn.repeats} />}
    </Section>
  )
}
