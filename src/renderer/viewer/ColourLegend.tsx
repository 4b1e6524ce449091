import { Box, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { cssGradient, type ColourScale } from '../../core/display/colour-scales.ts'
import { NO_EVIDENCE, NO_EVIDENCE_CSS } from '../../core/display/no-evidence.ts'

const BAR_WIDTH = 190

/** A colour scale in millimetres, with an optional mark such as the tolerance, beside the sign for no evidence. */
export function ColourLegend({
  title,
  scale,
  markMm,
  exact,
}: {
  title: string
  scale: ColourScale
  markMm?: number
  /** The values are known, not estimated, so evidence is never lacking. */
  exact?: boolean
}): ReactNode {
  const place = (mm: number): number => Math.min(1, mm / scale.maxMm) * BAR_WIDTH
  return (
    <Group component="figure" m={0} gap={12} wrap="nowrap" aria-label={`Legend: ${title}, 0 to ${scale.maxMm} mm`}>
      <Text size="xs" style={{ whiteSpace: 'nowrap' }}>
        {title}, mm
      </Text>
      <Box pos="relative" w={BAR_WIDTH} h={26} mr={8} flex="none">
        <Box h={10} mt={2} style={{ background: cssGradient(scale) }} />
        {markMm !== undefined && <Box pos="absolute" top={0} left={place(markMm) - 1} w={2} h={14} bg="white" />}
        {scale.ticksMm.map((tick) => (
          <Text
            key={tick}
            pos="absolute"
            top={13}
            left={place(tick) - 15}
            w={30}
            fz={11}
            lh={1.2}
            ta="center"
            c="dimmed"
          >
            {tick === scale.maxMm ? `≥${tick}` : tick}
          </Text>
        ))}
      </Box>
      {!exact && (
        <Group gap={6} wrap="nowrap">
          <Box w={18} h={14} style={{ background: NO_EVIDENCE_CSS }} />
          <Text size="xs" style={{ whiteSpace: 'nowrap' }}>
            {NO_EVIDENCE.label}
          </Text>
        </Group>
      )}
    </Group>
  )
}
