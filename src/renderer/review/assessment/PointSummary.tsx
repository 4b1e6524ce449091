import { Box, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { EVIDENCE_WORDS, type ErrorMap } from '../../../core/assessment/assessment.ts'
import { estimateAt, evidenceAt } from '../../../core/assessment/estimate-at.ts'
import { colourAt, cssColour, ERROR_SCALE } from '../../../core/display/colour-scales.ts'
import { NO_EVIDENCE_CSS } from '../../../core/display/no-evidence.ts'
import { directionInWords, intervalInWords, millimetres, rasInWords } from '../../../core/display/words.ts'
import { applyToVector } from '../../../core/geometry/affine.ts'
import type { Vec3 } from '../../../core/geometry/vec3.ts'
import { useCase, usToPatientOf } from '../case/case-store.ts'

/** An error, in its colour, with its interval and a line of detail. */
export function ErrorSummary({
  errorMm,
  boundsMm,
  detail,
}: {
  errorMm: number | null
  boundsMm: readonly [number, number] | null
  detail: string
}): ReactNode {
  return (
    <Group component="span" gap={10} wrap="nowrap" align="stretch">
      <Box
        component="span"
        w={6}
        flex="none"
        style={{
          borderRadius: 2,
          background: errorMm === null ? NO_EVIDENCE_CSS : cssColour(colourAt(ERROR_SCALE, errorMm)),
        }}
      />
      <span>
        <Text span display="block" size="sm">
          <b>{errorMm === null ? 'No evidence' : millimetres(errorMm)}</b>{' '}
          {boundsMm && `(${intervalInWords(boundsMm)})`}
        </Text>
        <Text span display="block" size="xs" c="dimmed">
          {detail}
        </Text>
      </span>
    </Group>
  )
}

export function PointSummary({ map, ras }: { map: ErrorMap; ras: Vec3 }): ReactNode {
  const toPatient = useCase(usToPatientOf)
  const { errorMm, intervalMm, vectorMm } = estimateAt(map, ras)
  const direction = vectorMm ? directionInWords(applyToVector(toPatient, vectorMm)) : `At RAS ${rasInWords(ras)}`
  return (
    <ErrorSummary
      errorMm={errorMm}
      boundsMm={intervalMm}
      detail={errorMm === null ? EVIDENCE_WORDS[evidenceAt(map, ras)] : direction}
    />
  )
}
