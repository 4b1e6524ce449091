import { z } from 'zod'

// Zod would otherwise try to compile its schemas, which the content security policy forbids.
z.config({ jitless: true })
