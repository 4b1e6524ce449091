// Lists the assessed library that it is given, once, and prints how long that took.
import { join } from 'node:path'
import { arrangeRows } from '../../src/core/library/library-order.ts'
import { rowsOf } from '../../src/core/library/library.ts'
import { listLibrary } from '../../src/engine/library/list-library.ts'

const root = process.argv[2]
const [start, used] = [performance.now(), process.cpuUsage()]
const { cases } = await listLibrary(root, { privateFolder: join(root, '.private') })
const rows = arrangeRows(cases.flatMap(rowsOf), '', { by: 'estimated', descending: true })
const [wallS, { user, system }] = [(performance.now() - start) / 1000, process.cpuUsage(used)]
if (!rows.every(({ outcome }) => outcome)) throw new Error('Some cases are listed as not assessed.')
console.log(JSON.stringify({ wallS, cpuS: (user + system) / 1e6 }))
