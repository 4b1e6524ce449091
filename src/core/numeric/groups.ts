/** Items with equal keys, in the order that they first appear. */
export function groups<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const byKey = new Map<string, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!byKey.get(key)?.push(item)) byKey.set(key, [item])
  }
  return [...byKey.values()]
}
