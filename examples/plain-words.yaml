# A prompt variant. Try it with:
#   hopsmith generate examples/harbour.md --model your-model.gguf --prompts examples/plain-words.yaml
# The tasks that are left out here stay as in `instruct`.
version: 1
rewriting: splice

initial:
  instruction: >-
    Turn the fact into a short question whose answer is the given answer.
    Keep the fact's verb and its other argument exactly. Reply in JSON.
  examples:
    - sentence: In 1902 the mill was sold to Otto Brand, who closed it.
      fact: Kestrel Mill | was sold to | Otto Brand | in 1902
      parent: Otto Brand
      reply: Who was Kestrel Mill sold to?
    - sentence: The scheduler restarts any failed job.
      fact: scheduler | restarts | failed job
      parent: scheduler
      reply: What restarts a failed job?

describe:
  instruction: >-
    Turn the fact into a noun phrase that stands for the thing to hide.
    Keep the fact's verb and its other argument exactly. Reply in JSON.
  examples:
    - sentence: In 1902 the mill was sold to Otto Brand, who closed it.
      fact: Kestrel Mill | was sold to | Otto Brand | in 1902
      parent: Kestrel Mill
      reply: the mill that was sold to Otto Brand
    - sentence: Brand founded the Merrin Academy.
      fact: Otto Brand | founded | Merrin Academy
      parent: Otto Brand
      reply: the person who founded the Merrin Academy
