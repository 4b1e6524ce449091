import { create } from 'zustand'
import type { CaseFiles } from '../../../core/cases/case-files.ts'
import type { FileRoles } from '../../../core/cases/guess-roles.ts'
import type { Question } from '../../../core/cases/question.ts'
import { EngineError } from '../../bridge/engine.ts'

/** A case's files as far as they have been chosen. */
export type ChosenFiles = Partial<CaseFiles> & FileRoles

interface Dialogs {
  readonly form: ChosenFiles | null
  readonly asking: {
    readonly path?: string
    readonly question: Question
    readonly answer: (value: string | null) => void
  } | null
}

export const useDialogs = create<Dialogs>(() => ({ form: null, asking: null }))

export const showOpenForm = (form: ChosenFiles = {}): void => useDialogs.setState({ form })

function fileAskedAbout(files: CaseFiles, { field }: Question): string | undefined {
  if (field.startsWith('landmark')) return files.landmarks ?? files.mriLandmarks
  return field === 'mriSeries' ? files.mri : field === 'usSeries' ? files.us : files.transform
}

/** Loads files, putting to the user each question that they raise. Giving no answer cancels it. */
export async function withAnswers<Result>(
  files: CaseFiles,
  load: (files: CaseFiles) => Promise<Result>,
): Promise<Result> {
  try {
    return await load(files)
  } catch (error) {
    const question = error instanceof EngineError && error.failure.question
    if (!question) throw error
    const value = await new Promise<string | null>((answer) =>
      useDialogs.setState({ asking: { path: fileAskedAbout(files, question), question, answer } }),
    )
    useDialogs.setState({ asking: null })
    if (value === null) throw new EngineError({ cause: 'cancelled', message: 'Cancelled.' })
    return withAnswers({ ...files, [question.field]: value }, load)
  }
}
