/** Items with equal keys, in the order that they first appear. */
export const groups = <T>(items: readonly T[], keyOf: (item: T) => string): T[][] => [
  ...Map.groupBy(items, keyOf).values(),
]
