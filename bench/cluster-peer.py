"""Clusters the walks on standard input with rapidfuzz and fastcluster, and prints seconds and peak megabytes."""
import json
import resource
import sys
from time import perf_counter

from fastcluster import linkage
from rapidfuzz.distance.LCSseq import normalized_distance
from rapidfuzz.process import cdist
from scipy.spatial.distance import squareform

# rapidfuzz is quickest on strings, so each page becomes one character.
strings = ["".join(map(chr, walk)) for walk in json.load(sys.stdin)]
began = perf_counter()
matrix = cdist(strings, strings, scorer=normalized_distance, dtype="float32", workers=-1)
linkage(squareform(matrix, checks=False), method="complete", preserve_input=False)
print(json.dumps([perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))
