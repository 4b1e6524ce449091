import type { ReactNode } from 'react'
import classes from './Datasets.module.css'

/** Names with their values. One whose value is false is left out. */
export function Facts({ facts }: { facts: Record<string, string | false> }): ReactNode {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  )
}
