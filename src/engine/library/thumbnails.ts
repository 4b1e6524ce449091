import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { greyPicture } from '../../core/display/slice-pictures.ts'
import { defaultWindowLevel } from '../../core/display/window-level.ts'
import { IDENTITY } from '../../core/geometry/affine.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { framesAround } from '../../core/viewing/frame-around.ts'
import { anatomicalPlanes } from '../../core/viewing/planes.ts'
import { rasterOf } from '../../core/viewing/raster.ts'
import { sweepShape } from '../../core/viewing/sweep-shape.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { readVolume } from '../formats/read-volume.ts'
import { encodePng } from '../report/png.ts'
import { stampOf } from '../formats/current-hashes.ts'
import { fingerprint } from '../saved/packed-json.ts'

const SIDE_PX = 128

function middleSlice(us: Volume): Buffer {
  const { centre, points } = sweepShape(us)
  const [, coronal] = anatomicalPlanes(IDENTITY, 'radiological')
  const [frame] = framesAround([coronal], centre, points, SIDE_PX)
  return encodePng(greyPicture(rasterOf(us, frame), defaultWindowLevel(us)))
}

/** A PNG through the middle of a sweep. It is kept in `cacheFolder`, so that browsing writes nothing beside the data. */
export async function sweepThumbnail(usPath: string, cacheFolder: string, signal?: AbortSignal): Promise<Buffer> {
  const path = join(cacheFolder, `${fingerprint([usPath, stampOf(usPath)])}.png`)
  return readFile(path).catch(async () => {
    const png = middleSlice((await readVolume(usPath, { role: 'us', signal })).volume)
    await writeAtomically(path, png)
    return png
  })
}
