import { useEffect, useState } from 'react'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import { callEngine, type CallResponse } from '../bridge/engine.ts'
import { notifyFailure } from '../shell/notify.ts'
import { useDatasets } from './dataset-store.ts'

type CaseCall = 'datasetVolumes' | 'datasetDeformation' | 'datasetPatches'

/** Part of a case from the engine. Null until it arrives, so that a picture never stands beside another's numbers. */
export function useCaseData<Name extends CaseCall>(
  name: Name,
  { id, fingerprint }: CaseRecord,
  index = 0,
): CallResponse<Name> | null {
  const folder = useDatasets((state) => state.folder!)
  const key = [folder, fingerprint, index].join()
  const [arrived, setArrived] = useState<{ key: string; data: CallResponse<Name> } | null>(null)
  useEffect(() => {
    const superseded = new AbortController()
    callEngine<CaseCall>(name, { folder, id, index }, superseded).then(
      (data) => setArrived({ key, data: data as CallResponse<Name> }),
      (error: unknown) => notifyFailure(`${id} could not be shown`, error),
    )
    return () => superseded.abort()
  }, [name, folder, id, index, key])
  return arrived?.key === key ? arrived.data : null
}
