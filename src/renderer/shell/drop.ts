import { useWindowEvent } from '@mantine/hooks'
import { useEffect, useState } from 'react'
import { main } from '../bridge/main.ts'

let openDropped: ((paths: string[]) => void) | undefined

/** Receives the files and folders that are dropped anywhere on the window while the component is mounted. */
export function useDroppedPaths(open: (paths: string[]) => void): void {
  useEffect(() => {
    openDropped = open
    return () => (openDropped = undefined)
  }, [open])
}

/** Whether files are being held over the window. */
export function useDropTarget(): boolean {
  const [dropping, setDropping] = useState(false)
  useWindowEvent('dragover', (event) => {
    if (!openDropped || !event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    setDropping(true)
  })
  useWindowEvent('dragleave', (event) => event.relatedTarget === null && setDropping(false))
  useWindowEvent('drop', (event) => {
    event.preventDefault()
    setDropping(false)
    void main
      .acceptDrop([...(event.dataTransfer?.files ?? [])])
      .then((paths) => paths.length > 0 && openDropped?.(paths))
  })
  return dropping
}
