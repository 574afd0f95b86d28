from .bleu.corpus_scores import corpus_bleu as corpus_bleu
from .conlleval.chunk_scores import conll_scores as conll_scores
from .content_scores import content_ordering as content_ordering
from .content_scores import content_selection as content_selection
from .content_scores import fact_scores as fact_scores
from .content_scores import relation_generation as relation_generation
from .modules import module_path as module_path
