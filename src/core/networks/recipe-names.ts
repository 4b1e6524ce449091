/** The files of `resources/recipes`. Apart from the schema, so that the command line can list them without loading zod. */
export const RECIPE_NAMES = ['paper', 'baseline', 'shipped'].flatMap((name) => [name, `${name}-quick`])
