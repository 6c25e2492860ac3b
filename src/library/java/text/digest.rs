//! `MessageDigest`, and `HexFormat` for showing what it gives.

use std::cell::RefCell;

use sha2::digest::DynDigest;

use crate::library::java::array::Array;
use crate::value::error::BadJava;
use crate::value::number::as_position;
use crate::value::{Class, Expected, JavaClass, Object, Result, Value, meter, number};

/// Between pieces of this size, a long input can be interrupted.
const PIECE: usize = 1 << 20;

members! {
    MessageDigest {
        "getInstance" Static fn(name: &str) -> Value {
            Value::object(Digest { name: name.into(), state: RefCell::new(algorithm(name)?) })
        }
        "isEqual" Static fn(a: &Array, b: &Array) -> bool { a.bytes()? == b.bytes()? }
        "getAlgorithm" Method fn(this: &Digest) -> &str { &this.name }
        "getDigestLength" Method fn(this: &Digest) -> Value { super::int(this.state.borrow().output_size()) }
        "reset" Method fn(this: &Digest) -> () { this.state.borrow_mut().reset() }
        "update" Method fn(this: &Digest, input: &Value) -> () { this.update(&bytes_of(input)?)? }
            fn(this: &Digest, input: &Array, start: i64, count: i64) -> () {
                let range = as_position(start)..start.saturating_add(count) as usize;
                let short = || JavaClass::IllegalArgumentException.throw("Input buffer too short");
                this.update(input.bytes()?.get(range).ok_or_else(short)?)?
            }
        "digest" Method fn(this: &Digest) -> Value { this.finish()? }
            fn(this: &Digest, input: &Value) -> Value { this.update(&bytes_of(input)?).and_then(|()| this.finish())? }
    }
    HexFormat {
        "of" Static fn() -> Value { Value::object(HexFormat) }
        "formatHex" Method fn(_this: &Value, bytes: &Array) -> String {
            meter::reserve(bytes.len().saturating_mul(3))?;
            bytes.bytes()?.iter().map(|byte| format!("{byte:02x}")).collect()
        }
    }
}

fn algorithm(name: &str) -> Result<Box<dyn DynDigest>> {
    Ok(match &*name.to_uppercase().replace('-', "") {
        "MD5" => Box::new(md5::Md5::default()),
        "SHA" | "SHA1" => Box::new(sha1::Sha1::default()),
        "SHA224" => Box::new(sha2::Sha224::default()),
        "SHA256" => Box::new(sha2::Sha256::default()),
        "SHA384" => Box::new(sha2::Sha384::default()),
        "SHA512" => Box::new(sha2::Sha512::default()),
        _ => {
            let message = format!("{name} MessageDigest not available");
            return Err(BadJava::Digest.throw(JavaClass::NoSuchAlgorithmException, message));
        }
    })
}

fn bytes_of(input: &Value) -> Result<Vec<u8>> {
    match input.downcast::<Array>() {
        Some(array) => array.bytes(),
        None if input.is_integer() => Ok(vec![number::int_value(input)? as u8]),
        None => Err(input.is_not(Expected::ByteArray)),
    }
}

struct Digest {
    name: String,
    state: RefCell<Box<dyn DynDigest>>,
}

impl Digest {
    fn update(&self, bytes: &[u8]) -> Result<()> {
        bytes
            .chunks(PIECE)
            .try_for_each(|it| meter::check().map(|()| self.state.borrow_mut().update(it)))
    }

    fn finish(&self) -> Result<Value> {
        let mut bytes = vec![0; self.state.borrow().output_size()];
        // It fails only for a buffer of the wrong size.
        let _ = self.state.borrow_mut().finalize_into_reset(&mut bytes);
        Array::of_bytes(&bytes)
    }
}

impl Object for Digest {
    fn class(&self) -> Class {
        JavaClass::MessageDigest.into()
    }
}

object_parameter!(&Digest, Expected::Instance("java.security.MessageDigest"));

struct HexFormat;

impl Object for HexFormat {
    fn class(&self) -> Class {
        JavaClass::HexFormat.into()
    }
}
