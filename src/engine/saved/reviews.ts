import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { reviewSchema, type Review } from '../../core/work/case-work.ts'
import { InputError } from '../../core/job/input-error.ts'
import { sha256 } from '../files/hash-file.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { writeTo, type WorkPlace } from './work-place.ts'

export const REVIEWS_FOLDER = 'reviews'

const reviewFileSchema = reviewSchema.extend({ version: z.literal(1) }).transform((file) => reviewSchema.parse(file))

export const savedNames = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : []

function readReview(path: string): Review {
  try {
    return reviewFileSchema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (cause) {
    throw new InputError(
      `${path}: This review is damaged, or from a newer Shiftscope. Restore it from a backup, update, or move it away.`,
      { cause },
    )
  }
}

/** Oldest first. */
export function readReviews({ folders }: WorkPlace): Review[] {
  const paths = folders.flatMap((folder) =>
    savedNames(join(folder, REVIEWS_FOLDER))
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(folder, REVIEWS_FOLDER, name)),
  )
  const byId = new Map(paths.map(readReview).map((review) => [review.id, review]))
  return [...byId.values()].sort((a, b) => a.time.localeCompare(b.time))
}

/** Each review is a file that is written once, so no later save, from this window or another, can alter or drop it. */
export async function addReviews(place: WorkPlace, reviews: readonly Review[]): Promise<void> {
  for (const review of reviews) {
    const name = join(REVIEWS_FOLDER, `${sha256(review.id).slice(0, 32)}.json`)
    if (place.folders.some((folder) => existsSync(join(folder, name)))) continue
    await writeTo(place, (folder) =>
      writeAtomically(join(folder, name), JSON.stringify({ version: 1, ...review }, null, 1)),
    )
  }
}
