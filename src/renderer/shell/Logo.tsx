import type { ReactNode } from 'react'

/** A sweep's fan, with one structure seen in two places. */
export function Logo({ size }: { size: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 64 64" fill="none" strokeWidth={2} strokeLinejoin="round" aria-hidden>
      <path d="M24 6q8 3 16 0l21 41q-29 21-58 0z" fill="#1c2128" stroke="#8bb0dc" />
      <circle cx={35.5} cy={33} r={9} stroke="#9aa3b0" strokeDasharray="2.7 2" />
      <circle cx={28.5} cy={38} r={9} stroke="#fca636" />
    </svg>
  )
}
