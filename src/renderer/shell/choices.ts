/** A table of labels as the options of a select or a segmented control. */
export function choices<Value extends string>(labels: Record<Value, string>): { value: Value; label: string }[] {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }))
}

/** The option after `current`, going round. */
export function nextChoice<Value extends string>(labels: Record<Value, string>, current: Value): Value {
  const values = Object.keys(labels) as Value[]
  return values[(values.indexOf(current) + 1) % values.length]
}
