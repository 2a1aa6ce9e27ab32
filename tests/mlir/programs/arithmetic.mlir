// Every op of arith, math and affine. The constants reach the edges that the arguments do not.
func.func @floats(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32) {
  %sum = arith.addf %a, %b fastmath<nnan> : f32
  %difference = arith.subf %a, %b : f32
  %quotient = arith.divf %a, %b : f32
  %product = arith.mulf %quotient, %quotient : f32
  %minus = arith.negf %sum : f32
  %rest = arith.remf %minus, %b : f32
  %most = arith.maximumf %a, %b : f32
  %least = arith.minimumf %a, %b : f32
  return %sum, %difference, %quotient, %product, %minus, %rest, %most, %least : f32, f32, f32, f32, f32, f32, f32, f32
}

func.func @odd_floats(%a: f64) -> (f64, f64, f64, f64) {
  %nan = arith.constant 0x7FF8000000000000 : f64
  %zero = arith.constant 0.0 : f64
  %minus_zero = arith.constant -0.0 : f64
  %0 = arith.maximumf %a, %nan : f64
  %1 = arith.minimumf %nan, %a : f64
  %2 = arith.minimumf %zero, %minus_zero : f64
  %3 = arith.maximumf %minus_zero, %zero : f64
  %4 = arith.divf %a, %2 : f64
  %5 = arith.divf %a, %3 : f64
  return %0, %1, %4, %5 : f64, f64, f64, f64
}

func.func @functions(%a: f64, %b: f64) -> (f64, f64, f64, f64, f64, f64, f64, f64, f64) {
  %0 = math.exp %b : f64
  %1 = math.log %b : f64
  %2 = math.sqrt %b : f64
  %3 = math.tanh %a : f64
  %4 = math.sin %b : f64
  %5 = math.cos %b : f64
  %6 = math.absf %5 : f64
  %7 = math.powf %b, %2 : f64
  %8 = math.copysign %a, %5 : f64
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : f64, f64, f64, f64, f64, f64, f64, f64, f64
}

func.func @integers(%one: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -128 : i8
  %0 = arith.addi %one, %b overflow<nsw> : i8
  %1 = arith.subi %a, %b : i8
  %2 = arith.muli %1, %b : i8
  %3 = arith.divsi %a, %b : i8
  %4 = arith.remsi %a, %b : i8
  %5 = arith.maxsi %a, %b : i8
  %6 = arith.minsi %a, %b : i8
  %7 = arith.andi %1, %b : i8
  %8 = arith.ori %a, %b : i8
  %9 = arith.xori %1, %b : i8
  %10 = math.absi %3 : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @casts(%i: index, %flag: i1) -> (i32, i64, i64, i8, f32, i32, f64, f16, i32, index) {
  %minus = arith.constant -200 : i32
  %large = arith.constant 16777217 : i64
  %real = arith.constant -2049.7 : f32
  %0 = arith.index_cast %i : index to i32
  %1 = arith.extsi %minus : i32 to i64
  %2 = arith.extui %minus : i32 to i64
  %3 = arith.trunci %minus : i32 to i8
  %4 = arith.sitofp %large : i64 to f32
  %5 = arith.fptosi %real : f32 to i32
  %6 = arith.extf %real : f32 to f64
  %7 = arith.truncf %real : f32 to f16
  %8 = arith.extsi %flag : i1 to i32
  %9 = arith.index_cast %minus : i32 to index
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i32, i64, i64, i8, f32, i32, f64, f16, i32, index
}

func.func @choice(%flag: i1, %a: f32, %b: f32) -> (f32, f32) {
  %false = arith.constant false
  %0 = arith.select %flag, %a, %b : f32
  %1 = arith.select %false, %a, %b : f32
  return %0, %1 : f32, f32
}

func.func @maps(%i: index, %n: index) -> (index, index, index, index, index) {
  %0 = affine.apply affine_map<(i)[n] -> (-i * 3 + n - (i - 1))>(%i)[%n]
  %1 = affine.apply affine_map<(i) -> (i floordiv 3 + (i ceildiv 4) * 100)>(%0)
  %2 = affine.apply affine_map<(i) -> (i mod 5)>(%0)
  %3 = affine.min affine_map<(i)[n] -> (9, i, n - 1)>(%i)[%n]
  %4 = affine.max affine_map<(i) -> (i, -2)>(%0)
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}
