#!/usr/bin/env bash
# The probe library compiles under both kinds of sampler, and translates to HLSL and MSL.
set -euo pipefail
cd "$(dirname "$0")"
spirv=$(mktemp)
trap 'rm "$spirv"' EXIT

for sampler in COMBINED_SAMPLER SPLIT_SAMPLER; do
    glslc -Werror -I .. "-D$sampler" classic.frag -o "$spirv"
    [[ $(spirv-cross --hlsl --shader-model 51 "$spirv") == *TextureCubeArray*classicReflection* ]]
    [[ $(spirv-cross --msl "$spirv") == *classicReflection*texturecube_array* ]]
    echo "$sampler: compiled, and translated to HLSL and MSL"
done
