# /// script
# requires-python = ">=3.11,<3.14"
# dependencies = ["gensim>=4.4"]
# ///
"""Trains Word2Vec for each line of JSON that it is sent. It runs on an older Python, so it imports nothing of ours."""

import json
import sys
import time
from base64 import b64encode

from gensim.models import Word2Vec

for request in sys.stdin:
    started = time.process_time()
    trained = Word2Vec(**json.loads(request)).wv
    reply = {"words": trained.index_to_key, "vectors": b64encode(trained.vectors.tobytes()).decode()}
    print(json.dumps(reply | {"seconds": time.process_time() - started}), flush=True)
