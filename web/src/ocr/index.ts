/** Runs the two OCR models for untypeset/ocr/web.py, which does all that comes before and after. */

import type * as Ort from "onnxruntime-web";
import type { PyBuffer } from "pyodide/ffi";

/** `urls` has the files of tools/ocr_pack.py, by name. */
export async function loadInference(urls: Record<string, string>) {
  const fetched = async (name: string) => {
    const response = await fetch(urls[name]!);
    if (!response.ok) throw new TypeError(`Cannot fetch ${name}`);
    return new Uint8Array(await response.arrayBuffer());
  };
  // ONNX Runtime never starts again after a failed fetch of its own, so all is fetched first.
  const [ort, wasm, detectorFile, recogniserFile, dictionary] = await Promise.all([
    import(/* @vite-ignore */ urls["ort.wasm.bundle.min.mjs"]!) as Promise<typeof Ort>,
    fetched("ort-wasm-simd-threaded.wasm"),
    fetched("detector.onnx"),
    fetched("recogniser.onnx"),
    fetched("dictionary.txt"),
  ]);
  ort.env.wasm.wasmBinary = wasm;
  ort.env.wasm.numThreads = 1; // the other cores read other pages
  const detector = await ort.InferenceSession.create(detectorFile);
  const recogniser = await ort.InferenceSession.create(recogniserFile);

  async function run(session: Ort.InferenceSession, input: PyBuffer) {
    const buffer = input.getBuffer("f32");
    const tensor = new ort.Tensor((buffer.data as Float32Array).slice(), [...buffer.shape]);
    buffer.release();
    const outputs = await session.run({ [session.inputNames[0]!]: tensor });
    return outputs[session.outputNames[0]!] as Ort.TypedTensor<"float32">;
  }

  return {
    dictionary: new TextDecoder().decode(dictionary),
    height: (recogniser.inputMetadata[0] as Ort.InferenceSession.TensorValueMetadata).shape[2],
    detect: async (input: PyBuffer) => (await run(detector, input)).data,
    read: async (input: PyBuffer) => likeliest(await run(recogniser, input)),
  };
}

/** Each step's likeliest class, then each one's chance. The whole output is megabytes a line. */
function likeliest({ data, dims }: Ort.TypedTensor<"float32">): Float32Array {
  const [, steps, classes] = dims as [number, number, number];
  const result = new Float32Array(2 * steps);
  for (let step = 0; step < steps; step++) {
    const chances = data.subarray(step * classes, (step + 1) * classes);
    let best = 0;
    for (let index = 1; index < classes; index++) {
      if (chances[index]! > chances[best]!) best = index;
    }
    result[step] = best;
    result[steps + step] = chances[best]!;
  }
  return result;
}
