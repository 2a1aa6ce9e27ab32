func.func @main(%x: memref<4xf32>, %gain: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %both:2 = scf.for %i = %c0 to %c4 step %c1
      iter_args(%s = %zero, %t = %zero) -> (f32, f32) {
    %v = memref.load %x[%i] : memref<4xf32>
    %w = arith.mulf %v, %scale : f32
    %s1 = arith.addf %s, %v : f32
    %t1 = arith.addf %t, %w : f32
    scf.yield %s1, %t1 : f32, f32
  }
  %scale = arith.mulf %gain, %gain : f32
  return %both#0, %both#1 : f32, f32
}
