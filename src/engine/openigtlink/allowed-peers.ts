import { BlockList, isIP } from 'node:net'
import { InputError } from '../../core/job/input-error.ts'

const LOOPBACK = ['127.0.0.0/8', '::1']
const family = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4')

function addressTest(entries: readonly string[]): (address: string) => boolean {
  const list = new BlockList()
  for (const entry of entries) {
    const [address, bits = family(address) === 'ipv6' ? '128' : '32', ...more] = entry.split('/')
    if (!isIP(address) || more.length > 0 || !/^[1-9]\d*$/.test(bits) || +bits > (isIP(address) === 6 ? 128 : 32))
      throw new InputError(`"${entry}" cannot be an allowed peer. Give an address or a range, such as 192.0.2.0/24.`)
    list.addSubnet(address, Number(bits), family(address))
  }
  return (address) => list.check(address, family(address))
}

/** Who may connect to a server on `host`. The protocol has no authentication, so beyond loopback they must be listed. */
export function allowedPeers(host: string, allow: readonly string[]): (address: string) => boolean {
  if (!isIP(host))
    throw new InputError(`"${host}" is no address to listen on. Give one of this computer’s, in numbers.`)
  if (allow.length > 0) return addressTest(allow)
  const isLoopback = addressTest(LOOPBACK)
  if (isLoopback(host)) return isLoopback
  throw new InputError(
    `Listening on ${host} would let any computer that reaches it send sweeps and read results: OpenIGTLink has no ` +
      'authentication. List the allowed peers (--allow), or listen on 127.0.0.1.',
  )
}
