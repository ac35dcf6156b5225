import type { Ecosystem } from '@fairfeed/contracts/packages';

const words = (text: string): readonly string[] => text.trim().split(/\s+/);

/** The names that a misspelling is looked for around, beside the tracked packages. The choice is ours, and no ranking. */
export const WELL_KNOWN: Record<Ecosystem, readonly string[]> = {
  PyPI: words(`
    accelerate aiohttp alembic anthropic beautifulsoup4 boto3 botocore celery certifi charset-normalizer chromadb colorama
    cryptography datasets diffusers django fastapi flask gradio grpcio gunicorn httpcore huggingface-hub jinja2 jsonschema
    jupyter keras langchain langchain-community langchain-core langchain-openai langgraph lightgbm litellm llama-index
    markupsafe matplotlib numpy ollama openai opencv-python openpyxl packaging pandas paramiko pillow playwright protobuf
    psycopg2 psycopg2-binary pyarrow pycryptodome pydantic pygments pyinstaller pymongo pytest python-dateutil python-dotenv
    pyyaml requests safetensors scikit-learn scipy seaborn selenium sentence-transformers sentencepiece setuptools
    sqlalchemy starlette streamlit tensorflow tiktoken tokenizers torch torchvision transformers typing-extensions urllib3
    uvicorn virtualenv websockets werkzeug xgboost`),
  npm: words(`
    @anthropic-ai/sdk @aws-sdk/client-s3 @babel/core @google/genai @langchain/core @modelcontextprotocol/sdk @nestjs/core
    @prisma/client @types/node autoprefixer axios bcrypt body-parser chalk cheerio chokidar commander cross-env cross-spawn
    discord.js dotenv electron esbuild eslint ethers express fastify fs-extra graphql inquirer ioredis jquery js-yaml
    jsonwebtoken langchain lodash minimist moment mongodb mongoose node-fetch nodemailer nodemon openai playwright postcss
    prettier puppeteer react react-dom react-router-dom request rimraf rollup semver sequelize socket.io tailwindcss
    typescript underscore vitest webpack winston yargs`),
};

/** Established packages that happen to be one slip from one of those. */
export const NAMESAKES: Record<Ecosystem, readonly string[]> = {
  PyPI: words(`
    cqlalchemy dataset djongo fastai gqlalchemy livellm ngboost openapi openpi psycopg-binary pyaml pycryptodomex pyrest
    python-dotenvx radio tokenizer unicorn willow`),
  npm: words(`
    bcrypto crypt eclint enquirer fs.extra graphiql jslint mquery msbuild nollup openapi prettierx query reqwest scrypt
    semiver server tslint ttypescript`),
};
