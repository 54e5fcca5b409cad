; LLVM leaves both x / 0 and MIN / -1 undefined, so these divide by 1 in their place.

; helper iso_div_i32
define internal i32 @iso_div_i32(i32 %a, i32 %b) {
  %next = add i32 %b, 1
  %special = icmp ule i32 %next, 1
  %divisor = select i1 %special, i32 1, i32 %b
  %quotient = sdiv i32 %a, %divisor
  %product = mul i32 %a, %b
  %result = select i1 %special, i32 %product, i32 %quotient
  ret i32 %result
}

; helper iso_mod_i32
define internal i32 @iso_mod_i32(i32 %a, i32 %b) {
  %next = add i32 %b, 1
  %special = icmp ule i32 %next, 1
  %divisor = select i1 %special, i32 1, i32 %b
  %result = srem i32 %a, %divisor
  ret i32 %result
}
