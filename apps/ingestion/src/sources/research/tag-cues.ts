// The words that point to each tag. Where two tags score alike, the earlier wins.
import type { PaperTags } from '@fairfeed/contracts/research';

type Cues<Tag extends string> = readonly (readonly [Tag, RegExp])[];

const cue = (words: string): RegExp => new RegExp(`\\b(?:${words})`, 'gi');

export const SUBFIELD_CUES: Cues<PaperTags['subfield_tag']> = [
  ['survey', cue('survey\\b|systematic review|literature review')],
  ['code-generation', cue('code generation|program synthesis|program repair|software engineering|text-to-sql|coding')],
  ['speech', cue('speech|audio|asr\\b|spoken|speaker')],
  ['robotics', cue('robot|manipulation|locomotion|embodied|autonomous driving|trajectory optimi')],
  ['agents', cue('agents?\\b|agentic|tool use|tool call')],
  ['retrieval', cue('retrieval|rag\\b|recommend|search engine|rerank')],
  [
    'efficiency',
    cue('quantiz|pruning|compress|binariz|kv.cache|distillation|lightweight|speculative decoding|latency|on-device'),
  ],
  ['fairness-safety', cue('fairness|bias|privacy|private\\b|unlearning|adversarial|backdoor|watermark|audit')],
  [
    'llm-alignment',
    cue('rlhf|human feedback|jailbreak|sycophan|steering|preference optimi|safety alignment|reward model|refusal'),
  ],
  ['multimodal', cue('multi-?modal|vision-language|vlms?\\b|mllms?\\b|cross-modal')],
  [
    'llm-eval',
    cue('benchmark|evaluat\\w+ (?:of )?(?:llm|large language)|llm-as-a-judge|hallucinat|evaluation framework'),
  ],
  [
    'llm-training',
    cue(
      'post-training|pre-?training|fine-tuning|instruction.tun|lora\\b|peft\\b|self-training|test-time training|grpo',
    ),
  ],
  ['llm-architecture', cue('attention|transformer|mixture.of.experts|state.space|long-context|tokeniz|positional')],
  ['rl', cue('reinforcement learning|policy gradient|markov decision|bandit|actor-critic|q-learning')],
  ['vision', cue('images?\\b|videos?\\b|segmentation|object detection|3d\\b|point cloud|visual|camera')],
  [
    'scientific-ml',
    cue('neural operator|physics|pdes?\\b|molecul|protein|chemi|weather|climate|scientific|differential equation'),
  ],
  [
    'theory',
    cue('theorem|we prove|theor(?:y|etical)|expressive(?:ness| power)|(?:lower|upper) bound|sample complexity|regret'),
  ],
  ['optimization', cue('optimizer|gradient descent|convex|convergence|federated|learning rate')],
  ['dataset', cue('dataset\\b|corpus')],
  [
    'application',
    cue('clinical|medical|patient|financ|legal|industrial|education|agricultur|crop|traffic|wireless|forecast'),
  ],
];

export const METHODOLOGY_CUES: Cues<PaperTags['methodology_bucket']> = [
  ['survey', cue('survey\\b|systematic review|literature review')],
  ['position-paper', cue('position:|position paper|we argue|we call for')],
  ['eval-benchmark', cue('benchmark(?:ing)?\\b|\\w+bench\\b|evaluation framework')],
  [
    'dataset-release',
    cue('(?:new|large-scale|annotated) (?:\\w+ )?(?:dataset|corpus)|we (?:release|construct|curate)'),
  ],
  ['theoretical-analysis', cue('we prove|theorem|theor(?:y|etical)|we derive|bounds?\\b|semantics for|expressiveness')],
  [
    'empirical-study',
    cue(
      'empirical study|we (?:investigate|study|analy[sz]e|examine|find|audit)|systematic (?:study|analysis)|analysis of|auditing',
    ),
  ],
  ['fine-tuning', cue('fine-tun|lora\\b|peft\\b|adapters?\\b')],
  ['training-recipe', cue('training\\b|policy optimization|distill|curriculum|loss function|self-supervised|reward')],
  ['system-tooling', cue('toolkit|library|platform|open-source|serving|tool\\b|deployment')],
  ['new-architecture', cue('architecture|module|encoder|transformer|attention|network\\b')],
  ['application', cue('case study|real-world|clinical|industrial|applied to|predicti')],
];

/** A claim of a first, a record or a solved problem. "State of the art" alone is in too many abstracts to mean anything. */
export const MILESTONE_CUE =
  /\bfor the first time\b|\bthe first\b.{0,80}\bto (?:achieve|surpass|match|outperform|reach|solve)\b|\b(?:surpass|exceed|outperform)\w* (?:\w+ )?human\b|\b(?:resolv|solv|settl)\w+ (?:\w+ ){0,3}(?:open (?:problem|question)|conjecture)\b|\bgold.medal\b|\bnew state.of.the.art\b/i;
