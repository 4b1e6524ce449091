import { useEffect, useState, type ReactNode } from 'react'
import { callEngine } from '../bridge/engine.ts'
import classes from './Library.module.css'

/** One sweep is read at a time, and those that have scrolled away by their turn are not read at all. */
let turn: Promise<unknown> = Promise.resolve()

export function Thumbnail({ usPath }: { usPath: string }): ReactNode {
  const [url, setUrl] = useState<string>()
  useEffect(() => {
    const leaving = new AbortController()
    // A sweep that cannot be read has no picture, and says why when it is assessed or opened.
    turn = turn.then(() => callEngine('sweepThumbnail', usPath, { signal: leaving.signal })).then(setUrl, () => {})
    return () => leaving.abort()
  }, [usPath])
  return <span className={classes.thumbnail}>{url && <img src={url} alt="" />}</span>
}
