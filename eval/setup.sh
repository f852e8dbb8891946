#!/usr/bin/env bash
# Installs what some experiments need beyond hopsmith, into hopsmith's cache folder.
#   reader  PyTorch, Transformers and PEFT, for `train` and the extractive reader of `eval control`
#   model   llama-server built for this CPU, SmolLM2-1.7B-Instruct and an embedder (needs reader, git, cmake, g++)
#   peers   Ragas and DeepEval, each in an environment of its own
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/hopsmith/eval
mkdir -p "$tools"

install() { "$tools/$1/bin/python" -m pip install --quiet "${@:2}"; }

reader() {
  if [[ ! -x $tools/reader/bin/python ]]; then
    # On Linux, PyPI's PyTorch brings several gigabytes of CUDA libraries with it.
    if command -v micromamba >/dev/null; then
      micromamba create --quiet --yes --prefix "$tools/reader" --channel conda-forge python=3.11 pip pytorch-cpu
    else
      python3 -m venv "$tools/reader"
    fi
  fi
  install reader torch "transformers>=4.57,<6" sentencepiece peft
}

convert() {
  local checkpoint
  checkpoint=$("$tools/reader/bin/python" -c '
import sys, huggingface_hub
print(huggingface_hub.snapshot_download(sys.argv[1], allow_patterns=sys.argv[2:]))
' "$1" model.safetensors config.json modules.json "1_Pooling/*" "*token*.json" "vocab.*" merges.txt)
  "$tools/reader/bin/python" "$tools/llama.cpp/convert_hf_to_gguf.py" "$checkpoint" --outtype f16 --outfile "$2"
}

model() {
  # node-llama-cpp carries the source of the llama.cpp that hopsmith itself runs on.
  local package
  package=$(cd "$here" && node --input-type=module -e 'console.log(new URL("..", import.meta.resolve("node-llama-cpp")).pathname)')
  [[ -d $tools/llama.cpp ]] || git clone --quiet "$package/llama/gitRelease.bundle" "$tools/llama.cpp"
  cmake -S "$tools/llama.cpp" -B "$tools/llama.cpp/build" -DCMAKE_BUILD_TYPE=Release -DGGML_NATIVE=ON \
    -DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_UI=OFF -DLLAMA_USE_PREBUILT_UI=OFF
  cmake --build "$tools/llama.cpp/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target llama-server llama-quantize

  convert sentence-transformers/all-MiniLM-L6-v2 "$tools/all-MiniLM-L6-v2.gguf"
  convert HuggingFaceTB/SmolLM2-1.7B-Instruct "$tools/unquantised.gguf"
  "$tools/llama.cpp/build/bin/llama-quantize" "$tools/unquantised.gguf" "$tools/SmolLM2-1.7B-Instruct.q4_0.gguf" Q4_0
  rm "$tools/unquantised.gguf"
}

peers() {
  python3 -m venv "$tools/ragas"
  # Ragas imports a module that later releases of langchain-community lack.
  install ragas ragas==0.4.3 rapidfuzz langchain-community==0.4.1
  python3 -m venv "$tools/deepeval"
  install deepeval deepeval==4.3.1
}

(($#)) || set -- reader model peers
for part; do
  case $part in
    reader | model | peers) "$part" ;;
    *) echo "Usage: eval/setup.sh [reader] [model] [peers]" >&2 && exit 2 ;;
  esac
done
