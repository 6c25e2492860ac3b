//! `Base64`, with its usual alphabet and the one for URLs.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::library::java::array::Array;
use crate::value::{Class, Expected, JavaClass, Object, Result, Value};

members! {
    Base64 {
        "getEncoder" Static fn() -> Value { Coder::make(JavaClass::Base64Encoder, false) }
        "getDecoder" Static fn() -> Value { Coder::make(JavaClass::Base64Decoder, false) }
        "getUrlEncoder" Static fn() -> Value { Coder::make(JavaClass::Base64Encoder, true) }
        "getUrlDecoder" Static fn() -> Value { Coder::make(JavaClass::Base64Decoder, true) }
    }
    Base64Encoder {
        "encodeToString" Method fn(this: &Coder, bytes: &Array) -> String { this.encode(bytes)? }
        "encode" Method fn(this: &Coder, bytes: &Array) -> Value {
            Array::of_bytes(this.encode(bytes)?.as_bytes())?
        }
    }
    Base64Decoder {
        "decode" Method fn(this: &Coder, code: &Value) -> Value {
            let code = match (code.as_str(), code.downcast::<Array>()) {
                (Some(text), _) => text.into(),
                (_, bytes) => bytes.ok_or_else(|| code.is_not(Expected::String))?.bytes()?,
            };
            let illegal = |_| JavaClass::IllegalArgumentException.throw("Illegal base64 input");
            Array::of_bytes(&this.engine.decode(code).map_err(illegal)?)?
        }
    }
}

struct Coder {
    class: JavaClass,
    engine: GeneralPurpose,
}

impl Coder {
    fn make(class: JavaClass, is_for_urls: bool) -> Value {
        let alphabet =
            if is_for_urls { base64::alphabet::URL_SAFE } else { base64::alphabet::STANDARD };
        let lenient = GeneralPurposeConfig::new()
            .with_decode_padding_mode(DecodePaddingMode::Indifferent)
            .with_decode_allow_trailing_bits(true);
        Value::object(Coder { class, engine: GeneralPurpose::new(&alphabet, lenient) })
    }

    fn encode(&self, bytes: &Array) -> Result<String> {
        crate::value::meter::reserve(bytes.len().saturating_mul(3))?;
        Ok(self.engine.encode(bytes.bytes()?))
    }
}

impl Object for Coder {
    fn class(&self) -> Class {
        self.class.into()
    }
}

object_parameter!(&Coder, Expected::Coder);
